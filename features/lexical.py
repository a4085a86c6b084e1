"""Features from the word tables: how frequent a token is, and whether it is spelled out."""

import unicodedata

from sayable.features.characters import stem
from sayable.features.columns import named
from sayable.features.lexicon import ORDERS, Lexicon

_RAREST = 84  # The value for a form that is missing from the `cased` table.


def commonness(written: str, lexicon: Lexicon) -> float:
    """Return the Zipf frequency of the token's stem."""
    return lexicon.zipf(stem(written))


@named("possessive", "plural", "less a letter")
def inflections(written: str, lexicon: Lexicon) -> tuple[float, float, float]:
    """Return the Zipf frequency of the possessive, the plural, and all but the last letter."""
    word = stem(written)
    return lexicon.zipf(f"{word}'s"), lexicon.zipf(f"{word}s"), lexicon.zipf(word[:-1])


def listed(written: str, lexicon: Lexicon) -> int:
    """Return 1 if the dictionary pronounces the token as a word, -1 if it spells it, else 0.

    >>> [listed(word, Lexicon.load()) for word in ("NASA", "BBC", "Zxqv")]
    [1, -1, 0]
    """
    return lexicon["pronunciations"].get(stem(written).lower(), 0)


@named(*(f"{which} of {n}" for n in ORDERS for which in ("rarest", "mean", "first", "last")))
def pronounceability(written: str, lexicon: Lexicon) -> tuple[float, ...]:
    """Return the minimum, mean, first and last log count of the letter n-grams of each order."""
    text = f" {stem(written)[:24].lower()} ".encode("ascii", "replace")
    known = lexicon.ngrams.get
    figures: list[float] = []
    for order in ORDERS:
        logs = [known(text[at : at + order], 0.0) for at in range(len(text) - order + 1)] or [0.0]
        figures += min(logs), sum(logs) / len(logs), logs[0], logs[-1]
    return tuple(figures)


def cue(written: str, lexicon: Lexicon) -> int:
    """Return the word's cue category, or 0. Cues distinguish `Henry VIII` from `Part VIII`."""
    return lexicon.cues.get(written.lower(), 0)


@named("as written", "lower", "title", "upper", "upper - lower", "title - lower", "upper - title")
def cased_rarity(written: str, lexicon: Lexicon) -> tuple[int, ...]:
    """Return how rare a short word is in each letter case. Acronyms are mostly in uppercase."""
    own, lower, title, upper = _cases(written, lexicon["cased"], _RAREST)
    return own, lower, title, upper, upper - lower, title - lower, upper - title


@named("as written", "lower", "title", "upper")
def dictionary_size(written: str, lexicon: Lexicon) -> tuple[int, ...]:
    """Return, for each letter case, the smallest SCOWL list (10 to 95) that has a short word."""
    return _cases(written, lexicon["spellings"], 100)


def acronym_odds(written: str, lexicon: Lexicon) -> float:
    """Return the log-odds, from its letter n-grams, that a short string is an acronym."""
    text = f"^{stem(written)[:12].lower()}$"
    weight = lexicon["acronyms"].get
    return sum([weight(text[at : at + n], 0) for n in (1, 2, 3) for at in range(len(text) - n + 1)])


@named("listed", "upper", "upper - lower")
def singular(written: str, lexicon: Lexicon) -> tuple[int, int, int]:
    """Look the token up without a plural s, because SUVs is read the way SUV is."""
    word = stem(written)
    word = word[:-1] if word.endswith("s") and word[:-1].isupper() else word
    lower, upper = (lexicon["cased"].get(form, _RAREST) for form in (word.lower(), word.upper()))
    return listed(word, lexicon), upper, upper - lower


@named("listed", "commonness")
def unaccented(written: str, lexicon: Lexicon) -> tuple[int, float]:
    """Look the token up without its accents."""
    word = unicodedata.normalize("NFKD", written).encode("ascii", "ignore").decode()
    return listed(word, lexicon), commonness(word, lexicon)


def cluster(written: str, lexicon: Lexicon) -> int:
    """Return the word's Brown cluster. Words with similar usage have nearby numbers."""
    return lexicon["clusters"].get(written, -1)


def _cases(written: str, table: dict[str, int], absent: int) -> tuple[int, ...]:
    word = stem(written)
    return tuple([table.get(w, absent) for w in (word, word.lower(), word.title(), word.upper())])
