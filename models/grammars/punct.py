"""PUNCT: punctuation, which the labels leave as it is."""

import re

_PUNCTUATION = re.compile(r"""[-.,:;!?'"()\[\]{}/‐-―‘-‟…«»¡¿]{1,100}""")


def readings(written: str) -> list[str]:
    """Return the token itself if it is punctuation.

    >>> readings("?"), readings("a")
    (['?'], [])
    """
    return [written] if _PUNCTUATION.fullmatch(written) else []
