"""Fits the n-gram weights that `sayable.features.spelling` reads."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from sayable.features import spelling
from sayable.features.arrays import first_best
from sayable.features.classes import CLASSES
from sayable.features.lexicon import Lexicon
from sayable.models.stack.frequency import Frequency

_MOST_WORDS = 50_000  # Of those that are spelled, and again of the others.


def with_spelling_weights(lexicon: Lexicon, frequency: Frequency) -> Lexicon:
    """Return the word tables and one more, learned from each short word's commonest class."""
    labels = frequency.labels[first_best(frequency.times.astype(float), frequency.offsets)]
    short = np.array(list(map(spelling.is_short_word, frequency.words)))
    is_spelled = labels == CLASSES.index("LETTERS")
    groups = [np.flatnonzero(short & marked) for marked in (is_spelled, ~is_spelled)]
    if not all(map(len, groups)):
        return lexicon
    chosen = np.concatenate([group[:: 1 + len(group) // _MOST_WORDS] for group in groups])
    words, spelled = [frequency.words[index] for index in chosen], is_spelled[chosen]

    vectorizer = CountVectorizer(analyzer=lambda word: sorted(spelling.ngrams(word, lexicon)))
    table, buckets = vectorizer.fit_transform(words), np.array(list(map(spelling.bucket, words)))
    grams = vectorizer.get_feature_names_out()
    weights: dict[str, int] = {}
    # The dual solver uses no BLAS, whose sums depend on the number of cores.
    model = LogisticRegression(
        C=0.5, solver="liblinear", dual=True, tol=0.1, max_iter=1000, random_state=0
    )
    for bucket in range(spelling.BUCKETS):
        if len(set(spelled[others := buckets != bucket])) == 2:
            model.fit(table[others], spelled[others])
            scaled = (spelling.SCALE * model.coef_[0]).round().astype(int)
            weights |= {f"{bucket}{grams[i]}": scaled.item(i) for i in scaled.nonzero()[0]}
    return lexicon.with_table(spelling.TABLE, weights)
