"""British spellings that the labels rewrite as American ones."""

import re
from functools import cache

from sayable.models.grammars import tables

_LONGEST = 40


def respelling(word: str) -> str | None:
    """Return the word in American spelling and in lowercase, or None if no rule applies.

    Args:
        word: A word in any case.

    >>> respelling("Neighbourhoods"), respelling("decentralising"), respelling("hour")
    ('neighborhoods', 'decentralizing', None)
    """
    lower = word.lower()
    irregular, hint, rules = _tables()
    if lower in irregular:
        return irregular[lower]
    if len(lower) > _LONGEST or not hint.search(lower):
        return None
    spoken = lower
    for pattern, replacement in rules:
        spoken = pattern.sub(replacement, spoken)
    return spoken if spoken != lower else None


@cache
def _tables() -> tuple[dict[str, str], re.Pattern[str], list[tuple[re.Pattern[str], str]]]:
    """Return the irregular words, a quick test for whether any rule could apply, and the rules."""
    rules = tables.rows("spelling_rules")
    return (
        tables.pairs("spellings"),
        re.compile("|".join(dict.fromkeys(hint for hint, _, _ in rules))),
        [(re.compile(pattern), replacement) for _, pattern, replacement in rules],
    )
