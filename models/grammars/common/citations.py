"""Tells a citation in square brackets from numbers that are data."""

import re

# After these, brackets hold an index or a value and not a citation: a[1], x = [5].
_BEFORE_VALUE = re.compile(
    r"""(?: (?<![\w'’]) (?: [A-Za-z] | arr | dp | nums | args | argv | array | list | data | row )
          | _\w+ | [a-z][A-Z]\w* | [][$]
          | (?: [=→∈] | \b(?: is | are | returns? | becomes | outputs? | array | list ) ) :?[ ]?
        ) \Z""",
    re.VERBOSE,
)
# The same for brackets with several numbers: "the interval [1, 5]".
_BEFORE_VALUES = re.compile(
    r"""(?: \A | [:,(+*] | \b(?: interval | range | vector | set | shape | pair | point | input
        | on | in | of | to | and | or | from | over | like | as | with | for | given | get | e\.g\.
        )s? ) [ ]?\Z""",
    re.VERBOSE | re.IGNORECASE,
)


def may_be_citation(brackets: str, before: str) -> bool:
    """Tell whether numbers in brackets can be references, given the text just before them.

    >>> may_be_citation("[1, 2]", "as they found "), may_be_citation("[1, 2]", "it returns ")
    (True, False)
    """
    if _BEFORE_VALUE.search(before):
        return False
    numbers = [*map(int, re.findall("[0-9]+", brackets.partition("]")[0]))]
    return len(numbers) < 2 or (numbers == sorted({*numbers}) and not _BEFORE_VALUES.search(before))
