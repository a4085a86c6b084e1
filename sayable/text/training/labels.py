"""Labels sentences with the grammars, token by token, as the corpus is labelled."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

import numpy as np

from sayable.features.classes import CLASSES
from sayable.features.tokens import Corpus, Tokens
from sayable.models.grammars import GRAMMARS, offers
from sayable.text import tokenizer
from sayable.text.forms import Form, forms
from sayable.text.places import PLACES, Place

_USUAL = ("CARDINAL", "FRACTION")
_LABEL = re.compile(r"\{([A-Z]+(?: [0-9])?)\}")


def to_corpus(sentences: Iterable[str]) -> Corpus:
    """Label sentences in which a class in braces follows each token that has not its usual reading.

    >>> to_corpus(["On 1/4{DATE} add 1/4 to Elm St.{PLAIN 1}"]).said().tolist()
    ['On', 'january fourth', 'add', 'one quarter', 'to', 'Elm', 'street']
    """
    labelled = [list(_tokens(sentence)) for sentence in sentences]
    rows = [row for sentence in labelled for row in sentence]
    said = Tokens.of([[spoken for _, _, spoken in rows]])
    return Corpus(
        Tokens.of([[written for written, _, _ in sentence] for sentence in labelled]),
        np.array([CLASSES.index(kind) for _, kind, _ in rows], np.int8),
        said.words,
        said.ids,
        np.zeros(len(labelled), bool),  # Not "extra": the model is to expect such text.
    )


def _tokens(sentence: str) -> Iterator[tuple[str, str, str]]:
    pieces = _LABEL.split(sentence)
    text = "".join(pieces[::2])
    labels = dict(zip(accumulate(map(len, pieces[::2])), pieces[1::2], strict=False))
    parts = tokenizer.split(text)
    ends = list(accumulate(map(len, parts)))[1::2]
    for token, (typed, end) in enumerate(zip(parts[1::2], ends, strict=True)):
        place = Place.of(parts, token, text)
        fitting = (f for f in forms(typed) if (test := PLACES[f.place]) is None or test(place))
        form = next(fitting, Form(typed))
        yield form.written, *_reading(form, labels.pop(end, ""), sentence)
    if labels:
        raise ValueError(f"A label stands inside a token: {sentence}")


def _reading(form: Form, label: str, sentence: str) -> tuple[str, str]:
    offered = offers(form.written)
    if not label and not offered.keys().isdisjoint(form.classes):
        label = next(k for k in (*_USUAL, *offered) if k in offered and k in form.classes)
    if not label:
        return "PUNCT" if GRAMMARS["PUNCT"](form.written) else "PLAIN", form.written
    kind, _, place = label.partition(" ")
    try:
        return kind, offered[kind][int(place or 0)]
    except LookupError:
        raise ValueError(f"{form.written} has no reading {label}: {sentence}") from None
