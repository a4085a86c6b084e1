"""PUNCT: punctuation, which the labels leave as it is."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import AsWritten

grammar = Grammar("PUNCT")
MARK = grammar.rule("mark")

_PUNCTUATION = re.compile(r"""[-.,:;!?'"()\[\]{}/‐-―‘-‟…«»¡¿]{1,100}""")


def _token(written: str) -> Iterator[Parse]:
    if _PUNCTUATION.fullmatch(written):
        yield MARK, AsWritten(written)


grammar.token(_token, shapes="other")
