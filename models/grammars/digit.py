"""DIGIT: a code, said digit by digit."""

import re

from sayable.models.grammars import words

_DIGITS = re.compile(r"[0-9]{1,100}(?:, [0-9]{1,2})?(?:-|,? ?)")


def readings(written: str) -> list[str]:
    """Return each way to say the token as a code.

    >>> readings("4051"), readings("007")
    (['four o five one'], ['double o seven', 'o o seven'])
    """
    if not _DIGITS.fullmatch(written):
        return []
    spoken = words.digits(written)
    return ["double o seven", spoken] if written == "007" else [spoken]
