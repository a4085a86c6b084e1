"""The kinds of token that the demo's templates ask for, each with a random generator."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from sayable.models.verbalizers.words import MONTHS

Writer = Callable[[Random], str]

_PLACEHOLDER = re.compile(r"<(?:(?P<low>[0-9]+)-(?P<high>[0-9]+)|(?P<name>[a-z]+))>")
_CHOICES = {
    "month": [month.title() for month in MONTHS],
    "capital": list("BCDFGHJKLMNPRSTW"),
    "vowel": list("AEIOU"),
    "start": ["Al", "Bren", "Cor", "Dal", "El", "Fen", "Har", "Kel", "Mar", "Nor", "Ros", "Wil"],
    "middle": ["", "a", "en", "i", "ing", "o"],
    "end": ["by", "den", "ford", "ham", "ley", "mont", "ton", "wick"],
    "site": ["atlas", "bird", "city", "folk", "map", "rail", "river", "stone"],
    "unit": ["km", "m", "mi", "ft", "cm"],
}


class Slot(NamedTuple):
    """A class, a way to write one of its tokens, and which of the grammar's readings is meant."""

    kind: str
    write: Writer
    reading: int = 0


def _one_of(shapes: str) -> Writer:
    """Pick one of the |-separated shapes and fill it: <01-12> is a number, <month> a choice."""

    def fill(rng: Random, match: re.Match[str]) -> str:
        if match["name"]:
            return rng.choice(_CHOICES[match["name"]])
        return str(rng.randint(int(match["low"]), int(match["high"]))).zfill(len(match["low"]))

    return lambda rng: _PLACEHOLDER.sub(
        lambda match: fill(rng, match), rng.choice(shapes.split("|"))
    )


_ROMAN = _one_of("II|III|IV|V|VI|VII|VIII|IX|XI|XII|XIV|XVI")
_FOUR_DIGITS = _one_of("<1100-2020>")
_ACRONYM = _one_of("<capital><vowel><capital><vowel>")
# Each pair of slots that shares a writer can be distinguished only by context.
_WORD_OR_LETTERS = _one_of("US|IT|WHO|AM|SAT")

SLOTS = {
    "name": Slot("PLAIN", _one_of("<start><middle><end>")),
    "acronym": Slot("PLAIN", _ACRONYM),
    "spelled": Slot("LETTERS", _ACRONYM),
    "british": Slot(
        "PLAIN",
        _one_of("harbour|theatre|centre|neighbourhood|programme|catalogue|organisation|armoury"),
    ),
    "ised": Slot(
        "PLAIN",
        _one_of("modernised|organised|recognised|criticised|privatised|nationalised|honoured"),
    ),
    "title": Slot("PLAIN", _one_of("mr|dr")),
    "saint": Slot("PLAIN", _one_of("st")),
    "street": Slot("PLAIN", _one_of("st"), reading=1),
    "to": Slot("PLAIN", _one_of("-")),
    "shouted": Slot("PLAIN", _WORD_OR_LETTERS),
    "initialism": Slot("LETTERS", _WORD_OR_LETTERS),
    "letters": Slot("LETTERS", _one_of("<capital><capital><capital>|<capital><capital>")),
    "initials": Slot("LETTERS", _one_of("<capital>.|<capital>. <capital>.")),
    "dash": Slot("VERBATIM", _one_of("-")),
    "and": Slot("VERBATIM", _one_of("&")),
    "greek": Slot("VERBATIM", _one_of("α|β|γ|δ|λ|π|σ|ω")),
    "year": Slot("DATE", _FOUR_DIGITS),
    "thousands": Slot("CARDINAL", _FOUR_DIGITS),
    "code": Slot("DIGIT", _FOUR_DIGITS),
    "serial": Slot("DIGIT", _one_of("0<1000-99999>")),
    "decade": Slot("DATE", _one_of("<170-199>0s")),
    "date": Slot(
        "DATE",
        _one_of(
            "<1-28> <month> <1800-2020>|<month> <1-28>, <1800-2020>|<month> <1800-2020>"
            "|<1990-2020>-<01-12>-<01-28>"
        ),
    ),
    "few": Slot("CARDINAL", _one_of("<2-60>")),
    "many": Slot("CARDINAL", _one_of("<61-999>|<1-99>,<000-999>")),
    "part": Slot("CARDINAL", _ROMAN),
    "regnal": Slot("ORDINAL", _ROMAN),
    "rank": Slot("ORDINAL", _one_of("<4-20>th|<2-9>1st|<2-9>2nd|<2-9>3rd")),
    "decimal": Slot("DECIMAL", _one_of("<0-40>.<1-99>")),
    "millions": Slot("DECIMAL", _one_of("<1-9>.<1-9> million")),
    "length": Slot("MEASURE", _one_of("<1-900> <unit>|<1-60>.<1-9> <unit>")),
    "share": Slot("MEASURE", _one_of("<1-99>%|<1-99>.<1-9>%")),
    "speed": Slot("MEASURE", _one_of("<20-300> km/h|<20-200> mph")),
    "price": Slot("MONEY", _one_of("$<1-99>.<01-99>|£<2-500>|€<2-90>")),
    "budget": Slot("MONEY", _one_of("$<2-900> million|£<1-9>.<1-9>m|€<10-900>,000")),
    "time": Slot("TIME", _one_of("<1-12>:<00-59> pm|<1-11> a.m.|<06-23>:<00-59>")),
    "fraction": Slot("FRACTION", _one_of("<1-4>/<5-12>|<1-9>½")),
    "isbn": Slot("TELEPHONE", _one_of("978-<0-1>-<100-999>-<10000-99999>-<0-9>")),
    "phone": Slot("TELEPHONE", _one_of("<201-989>-555-01<00-99>")),
    "site": Slot("ELECTRONIC", _one_of("<site><site>.example|http://<site>.example/<site>")),
    "road": Slot("ADDRESS", _one_of("A<1-99>|I-<5-695>|SR <2-400>")),
}
