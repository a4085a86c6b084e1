"""The forms of an English term: plurals, hyphens, spacing and acronyms."""

from collections.abc import Iterator

import regex

from sayable.oov.chinese.script import ENGLISH_RUN, ENGLISH_WORD, LATIN, fold
from sayable.oov.chinese.words import zipf
from sayable.oov.terms import MAX_TERM_LENGTH

FUNCTION_WORDS = frozenset(
    regex.findall(
        r"\w+",
        """a about after an and are as at be been before but by can de did do does for from had has
        have he her his how i if in into is it its may more most my no not of on or our she so some
        such than that the their then there these they this those to was we were what when where
        which while who why will with would you your""",
    )
)

# The endings of a singular and of its plural. Word frequencies tell which of them fits a word.
_ENDINGS = [
    *[("", "s"), ("y", "ies"), ("o", "oes"), ("f", "ves"), ("fe", "ves"), ("sis", "ses")],
    *[(ending, f"{ending}es") for ending in ("s", "x", "z", "ch", "sh")],
    *[("dex", "dices"), ("tex", "tices"), ("rix", "rices"), ("dix", "dices"), ("axis", "axes")],
    *[("rion", "ria"), ("enon", "ena"), ("aton", "ata"), ("rium", "ria"), ("trum", "tra")],
    *[("imum", "ima"), ("eus", "ei"), ("lus", "li"), ("ula", "ulae"), ("corpus", "corpora")],
    *[("man", "men"), ("child", "children"), ("mouse", "mice"), ("tooth", "teeth")],
]
# These end in s but are not plurals.
_NOT_PLURAL = regex.compile(
    r".{,3}|.*[0-9]'?s|.*(?:ss|us|is|[lb]ias|(?:at|s|m|n|t|h)ics)|news|means|series|species|lens|goods|arms|customs"
    r"|.*data|canvas|atlas|chaos"
)
_ACRONYM = regex.compile(r"(?:[A-Z][a-z]{0,2}[0-9&/.-]?){1,7}[A-Z]\.?s?")
_PREFIXES = frozenset(["bi", "co", "de", "e", "re", "un"])
_COMMON = 3  # On the Zipf scale.


def variants(term: str) -> list[str]:
    """Return other spellings of a term, the likeliest first, to try if it is not found as typed.

    >>> variants("random forests")
    ['random forest', 'randomforests', 'randomforest']
    >>> variants("overfitting"), variants("policy")
    (['over fitting'], ['policies'])
    """
    numbers = [term, *other_numbers(term)]
    spacings = [spaced for number in numbers for spaced in _other_spacings(number)]
    return [
        form
        for form in dict.fromkeys(numbers[1:] + spacings)
        if len(form) <= MAX_TERM_LENGTH and LATIN.search(form)
    ]


def singular(term: str) -> str:
    """Return a term with its last word in the singular.

    A single capitalized word is unchanged, since "Windows" is not the plural of "window".

    >>> [singular(term) for term in ("GPUs", "caches", "sparse matrices", "Windows", "physics")]
    ['GPU', 'cache', 'sparse matrix', 'Windows', 'physics']
    """
    head, last = _split_last(term)
    if is_acronym(last):
        return term.removesuffix("s")
    if (not head and last[:1].isupper()) or _NOT_PLURAL.fullmatch(last.lower()):
        return term
    return head + max(filter(LATIN.search, _singulars(last)), key=_frequency, default=last)


def other_numbers(term: str) -> list[str]:
    """Return a term's singular, or else its plurals that take more than an s."""
    head, last = _split_last(term)
    if (one := singular(term)) != term:
        # A plural may have two singulars, as "leaves" has.
        others = (head + form for form in _singulars(last) if _frequency(form) >= _COMMON)
        return list(dict.fromkeys([one, *others]))
    if not head and last[:1].isupper():
        return []
    # Every search covers the plural in -s already.
    forms = [last.removesuffix(one) + many for one, many in _ENDINGS if last.endswith(one)]
    usable = (x for x in forms if _frequency(x) and singular(x) == last and x != f"{last}s")
    plurals = sorted(usable, key=_frequency, reverse=True)
    return [head + plural for plural in plurals if len(head + plural) <= MAX_TERM_LENGTH]


def lookup_key(folded: str) -> str:
    """Remove spaces, hyphens and dots, so that a folded term's spellings share one key."""
    return regex.sub("[ ·-]", "", folded)


def headword(term: str) -> str:
    """Return the key that a term shares with its plural and its other spellings.

    >>> headword("Hash-Tables") == headword("hash table")
    True
    """
    return lookup_key(fold(singular(term)))


def is_acronym(written: str) -> bool:
    """Tell whether text looks like WHO, IaaS or GPUs."""
    return bool(_ACRONYM.fullmatch(written))


def abbreviates(acronym: str, phrase: str) -> bool:
    """Tell whether a folded acronym takes one or more letters from each content word of a phrase.

    >>> abbreviates("rdbms", "relational database management system"), abbreviates("who", "whom")
    (True, False)
    """
    words = ENGLISH_WORD.findall(phrase)
    letters = "".join(filter(str.isalnum, acronym))
    if len(words) < 2 or not letters or words[-1] in FUNCTION_WORDS or phrase[0] != letters[0]:
        return False
    if acronym in words:
        return False
    used = {0}  # The numbers of letters that the words so far can match.
    for word in words:
        reached = {end for start in used for end in _spelled(word, letters, start)}
        used = reached | used if word in FUNCTION_WORDS else reached
    return len(letters) in used


def expansions(acronym: str, folded: str) -> Iterator[str]:
    """Yield the whole English phrases of a folded text that a folded acronym abbreviates."""
    for run in ENGLISH_RUN.findall(folded):
        yield from (phrase for phrase in run.split(", ") if abbreviates(acronym, phrase))


def _singulars(word: str) -> list[str]:
    return [word.removesuffix(many) + one for one, many in _ENDINGS if word.endswith(many)]


def _spelled(word: str, letters: str, start: int) -> Iterator[int]:
    """Yield the positions in `letters` that a word reaches with its initial and up to two more."""
    if letters[start : start + 1] == word[0]:
        yield start + 1
        rest = iter(word[1:])
        for end, letter in enumerate(letters[start + 1 : start + 3], start + 2):
            if letter not in rest:
                return
            yield end


def _other_spacings(term: str) -> Iterator[str]:
    """Remove one space or hyphen, or split one compound word in two."""
    gaps = list(regex.finditer("[ -]+", term))
    for gap in gaps if len(gaps) < 3 else [gap for gap in gaps if gap[0] == "-"][:3]:
        yield term[: gap.start()] + term[gap.end() :]
    for word in regex.finditer(r"\p{Latin}{5,30}", term) if len(gaps) < 3 else ():
        text = word[0].lower()
        cuts = {cut: _compound_frequency(text[:cut], text[cut:]) for cut in range(1, len(text) - 2)}
        best = max(cuts, key=cuts.__getitem__)
        if cuts[best] >= _COMMON and not word[0].istitle():
            yield f"{term[: word.start() + best]} {term[word.start() + best :]}"


def _compound_frequency(first: str, second: str) -> float:
    if first in _PREFIXES:
        return _frequency(second) - 1
    if len(first) < 3 or not FUNCTION_WORDS.isdisjoint([first, second]):
        return 0
    return min(_frequency(first), _frequency(second)) - (len(first) == 3) - (len(second) == 3)


def _split_last(term: str) -> tuple[str, str]:
    cut = max(term.rfind(" "), term.rfind("-")) + 1
    return term[:cut], term[cut:]


def _frequency(word: str) -> float:
    return zipf(word.lower(), "en")
