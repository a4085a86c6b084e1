"""Reads a user's lexicon from a file."""

from pathlib import Path

from sayable.errors import SayableError


def read_lexicon(path: Path) -> dict[str, str]:
    """Read lines of a written form, a tab and its reading. Blank lines are passed over."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise SayableError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    lexicon = {}
    for number, line in enumerate(lines, 1):
        fields = [field.strip() for field in line.rstrip().split("\t")]
        if len(fields) == 2 and all(fields):
            lexicon[fields[0]] = fields[1]
        elif any(fields):
            raise SayableError(
                f"{path}, line {number}: found {line[:60]!r}. "
                "A line has the written form, one tab, and how it is said."
            )
    return lexicon
