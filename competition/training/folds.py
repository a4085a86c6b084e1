"""Splits sentences into folds. Identical sentences share a fold."""

from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from sayable.errors import SayableError
from sayable.features.arrays import Bools, Ints
from sayable.features.tokens import Corpus, Tokens

NO_FOLD = -1


def check_folds(corpus: Corpus, count: int, only_fold: int | None, source: object = None) -> None:
    """Refuse folds that cannot be made. If the corpus's `source` is a path, the error names it."""
    name = source if isinstance(source, Path | str) else "The training data"
    distinct = len(np.unique(corpus.tokens.fingerprints[~corpus.extra]))
    if not 2 <= count <= distinct:
        raise SayableError(
            f"{name} has {distinct:,} different sentence{'s' * (distinct != 1)}, which cannot make "
            f"{count} folds. Ask for at least two folds, and no more than there are sentences."
        )
    if only_fold is not None and not 0 <= only_fold < count:
        raise SayableError(f"There is no fold {only_fold}: they are numbered 0 to {count - 1}.")


def assign_folds(corpus: Corpus, count: int, seed: int) -> Ints:
    """Return each sentence's fold, from its text alone. Extra sentences have `NO_FOLD`."""
    groups = corpus.tokens.fingerprints[~corpus.extra]
    own = np.empty(len(groups), int)
    splits = GroupKFold(count, shuffle=True, random_state=seed).split(groups, groups=groups)
    for fold, (_, held) in enumerate(splits):
        own[held] = fold
    folds = np.full(len(corpus.extra), NO_FOLD)
    folds[~corpus.extra] = own
    return folds


def split(corpus: Corpus, held: Bools) -> tuple[Corpus, Tokens]:
    """Return what the fold may train on, and its own sentences without their labels.

    Every copy of those sentences is removed from training, including any in the extra data.
    """
    hashes = corpus.tokens.fingerprints
    return corpus.select(~np.isin(hashes, hashes[held])), corpus.tokens.select(held)
