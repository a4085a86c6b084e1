"""English terms. There is no tagger, so a word's class is inferred from its contexts."""

from collections.abc import Iterator, Sequence

import regex

from sayable.oov.chinese.script import ENGLISH_WORD, LATIN, fold
from sayable.oov.chinese.words import zipf
from sayable.oov.english import is_acronym, singular
from sayable.oov.glossary.prose import BLANK
from sayable.oov.glossary.terms import Use, Word
from sayable.oov.glossary.word_classes import word_classes
from sayable.oov.retrieval.index import Index
from sayable.oov.retrieval.search import Passage
from sayable.oov.retrieval.snippets import Span

_WORD = regex.compile(rf"{ENGLISH_WORD.pattern}(?:[-/]{ENGLISH_WORD.pattern})*|\S")
_CAPITALIZED = r"\p{Lu}[\p{Latin}0-9]+(?:-\p{Latin}+)?"
_NAME = regex.compile(
    rf"\b{_CAPITALIZED}(?: (?:(?:of|the|de|van|von|to) ){{0,2}}{_CAPITALIZED})+\b"
)
_ADJECTIVE = regex.compile(r".{3,}(?:[ai]ble|ous|ful|less|ive|[ae]nt|ic|al|ar)")
_NAMING = frozenset(["called", "as", "termed", "term", "named", "dubbed"])
_LABEL = regex.compile(r"\p{Lu}\p{Ll}+ \d")  # As in "Table 3-1".
_COMMON = 4.3  # On the Zipf scale.
_RARE = 3.2
_MAX_WORDS = 4  # In a noun phrase that nothing marks as a term.


class English:
    """The rules for English.

    Args:
        index: The corpus, for its glosses.
    """

    code = "en"

    def __init__(self, index: Index) -> None:
        self._index = index
        self._classes = word_classes("en")

    def words(self, passage: Passage) -> list[Word]:
        """Split a passage into words, tagged with their class if they are in a closed one."""
        words = []
        for match in _WORD.finditer(fold(passage.text)):
            text, lemma = match[0], singular(match[0].removesuffix("'s"))
            tag = self._classes.get(text) or self._classes.get(lemma, "")
            if not text[0].isalpha():
                tag = "number" if text[0].isdigit() else "x"
            elif "'" in text and (tag or not text.endswith("'s")):
                tag = "verbal"
            elif _is_adverb(text):
                tag = tag or "adverb"
            elif _LABEL.match(passage.text, match.start()):
                tag = "function"
            words.append(Word(match.start(), match.end() - 2 * text.endswith("'s"), lemma, tag))
        return words

    def may_be_term(self, use: Use) -> bool:
        """Rule out words that are only stressed, as in "it is *not* safe", and whole clauses."""
        tags = [word.tag for word in use.inside]
        if len(use.text) < 2 or not LATIN.search(use.text) or len(tags) > 5:
            return False
        if regex.fullmatch(r"[a-z]+/\S+", use.text):  # A path.
            return False
        if len(tags) == 1:
            return tags[0] in ("", "noun") and use.text.lower() not in ("note", "figure", "table")
        is_run_in_heading = use.first == 0 and use.neighbours[1].lemma in ":."
        if is_run_in_heading and {*tags} - {"", "noun", "modifier"}:
            return False
        closed = {"determiner", "verbal", "function", "preposition"}
        return (
            tags[0] not in closed and tags[-1] not in closed | {"number"} and "verbal" not in tags
        )

    def is_introduced(self, use: Use) -> bool:
        """Tell whether a word follows "called" or the like, or is used as a noun."""
        before, after = use.neighbours
        return before.lemma in _NAMING or after.lemma == "(" or _is_nominal(use)

    def is_noun_phrase(self, uses: Sequence[Use], min_uses: int) -> bool:
        """Tell whether a phrase has only content words, and is mostly used as a noun."""
        inside = uses[0].inside
        tags, last = {word.tag for word in inside}, inside[-1].lemma
        if len(inside) > _MAX_WORDS or tags - {"noun"} != {""} or regex.search("[^e]ed$", last):
            return False
        if min(len(word.lemma) for word in inside) < 2 or "'" in fold(uses[0].text):
            return False
        if len(inside) == 1 and all(use.text[0].isupper() for use in uses):  # A name or an acronym.
            in_sentence = any(use.neighbours[0].tag != "x" for use in uses)
            is_special = is_acronym(uses[0].text) or zipf(last, "en") < _COMMON
            return in_sentence and is_special and len(uses) >= 4 * min_uses - 2
        if len(inside) == 1 and zipf(last, "en") < _RARE and _ADJECTIVE.fullmatch(last):
            return True
        # In "the condition evaluates to true", the s does not make a plural.
        is_verb = zipf(f"{last.removesuffix('e')}ed", "en") > zipf(last, "en") - 0.25
        nominal = sum(_is_nominal(use) and not (is_verb and _ends_in_s(use)) for use in uses)
        return not min_uses or nominal >= max(
            min_uses, sum(map(_is_verbal, uses)) / 2, len(uses) / 6
        )

    def names(self, passage: Passage) -> Iterator[Span]:
        """Yield the sequences of capitalized words, without a sentence's first common word."""
        text = passage.text
        for name in _NAME.finditer(text):
            first = name[0].split()[0]
            if first.lower() not in self._classes:
                yield name.span()
            elif rest := _NAME.search(text, name.start() + len(first), name.end()):
                yield rest.span()

    def is_glossed(self, uses: Sequence[Use]) -> bool:
        """Tell whether the index has this phrase in a gloss."""
        return bool(self._index.glosses.beside(singular(fold(uses[0].text))))


def _is_adverb(word: str) -> bool:
    adjectives = word[:-2], f"{word[:-1]}e", f"{word[:-3]}y", word[:-4]
    return word.endswith("ly") and any(len(x) > 3 and zipf(x, "en") > 2.5 for x in adjectives)


def _ends_in_s(use: Use) -> bool:
    return use.text.endswith("s") and not use.inside[-1].lemma.endswith("s")


def _is_verbal(use: Use) -> bool:
    """Tell whether the phrase follows a modal or "to", or is followed by an object."""
    before, after = use.neighbours
    return before.tag in ("verbal", "adverb") or after.tag == "determiner" != before.tag


def _is_nominal(use: Use) -> bool:
    """Tell whether the words on both sides show the phrase to be a whole noun phrase."""
    (before, after), first = use.neighbours, use.inside[0].lemma
    openers = ["determiner", "modifier"]
    if use.first == use.last or not first.endswith("ing"):  # "By locking rows" has a verb.
        openers.append("preposition")
    if (use.first < use.last or _ends_in_s(use)) and not first.endswith(("ing", "ed")):
        openers += ["verb", "x"] + ["function"] * (use.first < use.last)
    continues = (
        after.tag in ("", "noun", "modifier", "determiner", "number") or after.lemma == BLANK
    )
    return before.tag in openers and not continues
