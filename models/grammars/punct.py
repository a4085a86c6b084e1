"""PUNCT: punctuation, which the labels leave as it is."""

import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import Grammar, Parse
from sayable.models.values import AsWritten

grammar = Grammar("PUNCT")
MARK = grammar.rule("mark")


@grammar.token(r"""[-.,:;!?'"()\[\]{}/‐-―‘-‟…«»¡¿]{1,100}""", shapes="other", examples={"?!": "?!"})
def _marks(match: re.Match[str]) -> Iterator[Parse]:
    """Keep a run of punctuation marks."""
    yield MARK, AsWritten(match[0])
