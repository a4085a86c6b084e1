"""The word tables: tab-separated files in this folder, whose `#` lines describe the columns."""

from importlib.resources import files


def rows(name: str, package: str = __name__) -> list[list[str]]:
    """Read a table. Callers cache what they build from it."""
    lines = files(package).joinpath(f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("# ")]


def pairs(name: str) -> dict[str, str]:
    """Read a table of two columns as a mapping."""
    return {row[0]: row[1] for row in rows(name)}
