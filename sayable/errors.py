"""The error that sayable raises for any problem that a user can fix."""


class SayableError(Exception):
    """Says where the problem is, what was found and what to do. The CLI shows no traceback."""

    def __str__(self) -> str:
        return printable_lines(super().__str__())  # Messages quote users' files.


def printable(text: str) -> str:
    r"""Escape control characters and others that a terminal would not show.

    >>> print(printable("é\x1b[2J\n"))
    é\x1b[2J\n
    """
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def printable_lines(text: str) -> str:
    """Do `printable`, but keep the line breaks."""
    return "\n".join(map(printable, text.split("\n")))
