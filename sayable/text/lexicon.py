"""Reads a user's lexicon from a file."""

from pathlib import Path

from sayable.delimited import SEPARATORS, DelimitedFile, Header, cells, find_header, line_error
from sayable.errors import SayableError

_COLUMNS = ("written", "spoken")
# The usual headings of the two columns, as `find_header` normalizes them.
_HEADINGS = {
    "written": "written written_form word term text phrase token grapheme spelling original "
    "abbreviation acronym source input",
    "spoken": "spoken spoken_form pronunciation pronounced pronounce_as reading read_as say say_as "
    "sounds_like alias respelling replacement expansion target output",
}


def read_lexicon(path: Path | str) -> dict[str, str]:
    """Read a table of written forms and their readings, for `Normalizer`'s `lexicon`.

    Args:
        path: A TSV or CSV file. It needs a header only if it has more than two columns.
    """
    file = DelimitedFile(Path(path), _COLUMNS)
    lexicon: dict[str, str] = {}
    lines: dict[str, int] = {}
    for number, row in file.rows(_header(file) or Header(_COLUMNS, _separator(file))):
        written, spoken = row["written"], row["spoken"]
        if not (written and spoken):
            raise line_error(
                file.path, number, "a cell is empty. Give a written form and its reading."
            )
        if lexicon.setdefault(written, spoken) != spoken:
            cause = f"{written[:60]!r} has another reading on line {lines[written]}. Keep one."
            raise line_error(file.path, number, cause)
        lines.setdefault(written, number)
    if not lexicon:
        raise SayableError(
            f"{path} has no entries. Give a written form and its reading on each line."
        )
    return lexicon


def _header(file: DelimitedFile) -> Header | None:
    """Return the header, with its two columns renamed to "written" and "spoken"."""
    if file.header:
        return file.header
    columns = {name: column for column, names in _HEADINGS.items() for name in names.split()}
    columns |= {f"{name}s": column for name, column in columns.items()}
    if not (header := find_header(file.lines, columns)):
        return None
    names = tuple(columns.get(name, "") for name in header.names)
    return header._replace(names=names) if {*_COLUMNS} <= {*names} else None


def _separator(file: DelimitedFile) -> str:
    """Return a tab, or in a file without one the only separator that splits every line in two."""
    if any("\t" in line for line in file.lines):
        return "\t"
    filled = [line for line in file.lines if line.strip()]
    fitting = [s for s in SEPARATORS if all(len(cells(line, s)) == 2 for line in filled)]
    if filled and len(fitting) != 1:
        raise SayableError(
            f"{file.path} does not show what separates a written form from its reading. "
            "Put a tab between them, or start with a header line, such as: written,spoken"
        )
    return fitting[0]
