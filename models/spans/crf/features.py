"""The CRF's features of a span: its own form, its neighbours and its whole sentence.

A feature is a string, `template=value`. A model stores its weights under these strings, so a
template must never change its meaning. Loading a model checks that on probe sentences.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from sayable.models.grammars.common.scanner import Sentence
from sayable.models.spans.shapes import FIGURE, order, shape, size, trailing_zeros

Features = tuple[str, ...]


class _Addable(Protocol):
    def __add__(self, other: Any, /) -> Any: ...


Sum = TypeVar("Sum", bound=_Addable)

_CACHED = 1 << 12  # For each of eleven caches, whose entries take about 600 bytes.
_REACH = 6  # Tokens on each side that count as near.
_LONGEST = 80  # Only this many tokens give sentence-level features.
_EDGE = "|"
_DIGITS = str.maketrans("0123456789", "9" * 10)
_ENDING = re.compile("(?:ing|ed|ly|er|est|ion|al|[^s]s)$")
_TOPIC = re.compile(r"\b(?:[a-z]+|b[0-9]+)\b")  # Cues, and the medium-sized clusters of meaning.
_LETTERS = re.compile(r"[^0-9 .,]+")
_SOUNDS = str.maketrans("AEIOUYBCDFGHJKLMNPQRSTVWXZ", "v" * 6 + "c" * 20)
_IN_SUM = frozenset("+-–−*×x/÷^()$%")


class _Token(NamedTuple):
    word: str  # In lowercase, with every digit a 9.
    shape: str
    group: str  # Its first cue, or else its shape.
    classes: list[str]  # See `word_classes`.


class FeatureExtractor(Generic[Sum]):
    """Extracts the features of spans, and caches those of recent tokens.

    Args:
        word_classes: For each lowercase word, its cues and clusters, separated by spaces.
        combine: Turns features into something that can be summed. `tuple` keeps the features
            themselves, and `Weights.pack` gives the sum of their weights.
    """

    def __init__(
        self, word_classes: Mapping[str, str], combine: Callable[[Iterable[str]], Sum]
    ) -> None:
        self._combine = combine
        cached = lru_cache(_CACHED)
        self._token = token = cached(partial(_describe, word_classes))
        self._own = cached(
            lambda text: (outline := shape(text), combine(_of_form(word_classes, text, outline)))
        )

        def at(side: str, describe: Callable[[str, _Token], Features]) -> Callable[[str], Sum]:
            return cached(lambda text: combine(describe(side, token(text))))

        self._left, self._right = at("l1", _neighbour), at("r1", _neighbour)
        self._left_word, self._right_word = at("lw", _neighbour), at("rw", _neighbour)
        self._far_left, self._far_right = at("l2", _second), at("r2", _second)
        self._near_left, self._near_right, self._anywhere = (
            cached(partial(_mention, word_classes, combine, side)) for side in ("ln", "rn", "any")
        )

    def of_sentence(self, sentence: Sentence) -> Sum:
        """Return the features that all of a sentence's spans share."""
        tokens = sentence.tokens
        is_shouted = not any(map(str.islower, tokens)) and sum(map(str.isupper, tokens)) > 2
        found = self._combine((f"shouted={is_shouted}", f"locale={sentence.locale}"))
        return sum(filter(None, map(self._anywhere, dict.fromkeys(tokens[:_LONGEST]))), found)

    def of_span(self, sentence: Sentence, first: int, last: int, text: str) -> Sum:
        """Return the features of the span that covers `tokens[first:last]` and reads `text`."""
        tokens, gaps, locale = sentence
        before = tokens[first - _REACH if first > _REACH else 0 : first][::-1]
        after = tokens[last : last + _REACH]
        l1, l2 = (*before, _EDGE, _EDGE)[:2]
        r1, r2 = (*after, _EDGE, _EDGE)[:2]
        l1_word, l1_shape, l1_group, _ = self._token(l1)
        r1_word, r1_shape, r1_group, _ = self._token(r1)
        l2_word, l2_shape, l2_group, _ = self._token(l2)
        r2_word, r2_shape, r2_group, _ = self._token(r2)
        outline, own = self._own(text)
        tight_left = l1_shape if first and not gaps[first] else ""
        tight_right = r1_shape if after and not gaps[last] else ""
        joint = [
            f"tight l={tight_left}",
            f"tight r={tight_right}",
            f"shape tight={outline} {tight_left} {tight_right}",
            f"shape l1={outline} {l1_word}",
            f"shape r1={outline} {r1_word}",
            f"shape l1 group={outline} {l1_group}",
            f"shape r1 group={outline} {r1_group}",
            f"l2 l1={l2_word} {l1_word}",
            f"r1 r2={r1_word} {r2_word}",
            f"l2 l1 groups={l2_group} {l1_group}",
            f"r1 r2 groups={r1_group} {r2_group}",
            f"l1 r1 groups={l1_group} {r1_group}",
        ]
        if locale != "en-US":
            joint.append(f"shape locale={outline} {locale}")
        if "=" in tokens:
            joint.append(
                f"in sum={_in_sum(before, after, tokens[last + _REACH : last + 4 * _REACH])}"
            )
        if text[-1] in "\"'":
            joint.append(f"closes quote={tokens[:first].count(text[-1]) % 2}")
        ends_in_digit = text[-1].isdigit()
        if "9" in l1_shape and not ends_in_digit:
            joint += _of_pair("beside", l1, r2 if r1 in "$£€" else r1, text)
        elif "9" in l2_shape:
            joint += _of_pair("follows", l2, text, l1_word)
        if "9" in r2_shape and ends_in_digit:
            joint += _of_pair("precedes", text, r2, r1_word)
        parts = [
            self._combine(joint),
            self._left(l1),
            self._right(r1),
            self._far_left(l2),
            self._far_right(r2),
            self._left_word(next(filter(str.isalpha, before), _EDGE)),
            self._right_word(next(filter(str.isalpha, after), _EDGE)),
            *map(self._near_left, before[2:]),
            *map(self._near_right, after[2:]),
        ]
        return sum(parts, own)


def _word(text: str) -> str:
    return text.lower() if text.isalpha() else text[:30].lower().translate(_DIGITS)


def _describe(word_classes: Mapping[str, str], text: str) -> _Token:
    word, outline = _word(text), shape(text)
    classes = word_classes.get(word, "").split()
    group = classes[0] if classes and classes[0].isalpha() else outline
    if outline == "a" and (ending := _ENDING.search(word[-4:])):
        classes.append(f"-{ending[0][-1] if ending[0].endswith('s') else ending[0]}")
    return _Token(word, outline, group, classes)


def _neighbour(side: str, token: _Token) -> Features:
    classes = [f"{side} class={name}" for name in token.classes]
    return f"{side}={token.word}", f"{side} shape={token.shape}", *classes


def _second(side: str, token: _Token) -> Features:
    """Describe a word that is two away, without its finest clusters."""
    classes = [
        f"{side} class={name}" for name in token.classes if name.isalpha() or name[0] in "abde"
    ]
    return f"{side}={token.word}", *classes


def _mention(
    word_classes: Mapping[str, str], combine: Callable[[Iterable[str]], Sum], side: str, text: str
) -> Sum:
    """Describe a word that is further off, by its cues and its meaning."""
    topics = _TOPIC.findall(word_classes.get(word := _word(text), ""))
    return combine([f"{side}={word}", *[f"{side} class={name}" for name in topics]])


def _in_sum(before: Sequence[str], after: Sequence[str], further: Sequence[str]) -> str:
    """Name the sides on which only numbers and operators lie between the span and a = sign."""
    return "".join(
        name
        for name, side in (("l", before), ("r", (*after, *further)))
        if "=" in side
        and all(t in _IN_SUM or len(t) == 1 or t[-1].isdigit() for t in side[: side.index("=")])
    )


def _of_form(word_classes: Mapping[str, str], text: str, outline: str) -> Features:
    """Describe a span without its context, given its `shape`."""
    found = ["bias=", f"shape={outline}"]
    if len(text) <= 10:
        found.append(f"text={text}")
    figures = FIGURE.findall(text)
    if figures:
        found += f"size={size(figures[0])}", f"zeros={trailing_zeros(figures[0])} {outline}"
        found += [f"letters={letters}" for letters in _LETTERS.findall(text)[:3]]
    if len(figures) == 2:
        found += _of_pair("within", figures[0], figures[1], "")
    elif not figures and text[0].isalpha():
        word = text.removesuffix("s").removesuffix("'")
        known = word_classes.get(word.lower(), "").split()
        found += f"word={word}", f"sounds={word.translate(_SOUNDS)[:8]}"
        found += f"known={bool(known)} {min(len(word), 7)}", f"length={min(len(word), 7)}"
        found += [f"class={name}" for name in known]
        if word.isupper():
            found += [f"run={f' {word} '[at : at + 2]}" for at in range(len(word) + 1)]
    return tuple(found)


def _of_pair(name: str, first: str, second: str, link: str) -> Features:
    """Describe two nearby numbers, and the token that links them."""
    low, high = FIGURE.search(first), FIGURE.search(second)
    if not (low and high):
        return ()
    return (
        f"{name} order={link} {order(low[0], high[0])}",
        f"{name} sizes={link} {size(low[0])} {size(high[0])}",
        f"{name} second={link} {high[0][:4]}",
        f"{name} both={link} {low[0][:4]} {high[0][:4]}",
    )
