"""What the columns of a termbase mean, and the terms that each cell lists."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import regex

from sayable.errors import SayableError
from sayable.oov.chinese.script import HAN, LATIN, fold
from sayable.oov.english import is_acronym
from sayable.oov.formats.concepts import (
    RatedTerm,
    Status,
    concept_pairs,
    is_english,
    is_term_pair,
    parse_status,
)
from sayable.oov.retrieval.search import Passage

# A heading is matched in lower case, without spaces, punctuation or these words.
_FILLER = regex.compile(
    r"terms?|terminology|names?|words?|text|source|target|translations?|术语|名称?|译名|翻译|[原译]文"
)
_HEADINGS = {
    "english": regex.compile(
        r"(?:us|uk)?(?:english|eng?|英[文语])+"
        r"(?:us|uk|gb|unitedstates|unitedkingdom)?"
    ),
    "chinese": regex.compile(
        r"(?:simplified|traditional)?(?:chinese|zho?|cn|ch[st]|中文|汉语|[简繁正]体|[简繁]中)+"
        r"(?:cn|tw|hk|sg|han[st]|simplified|traditional|prc|china|taiwan|hongkong|大陆|台湾)*"
        r"|simplified|traditional"
    ),
}
_TARGET_LANGUAGE = regex.compile(r"(?:tgt|target)(?:lng|lang|language|locale)(?:code)?|目标语言")
_YES = regex.compile(r"y|yes|true|1|x|✓|√|是")
_NO = regex.compile(r"n|no|false|0|-|否")
_NOTE = regex.compile(r"(?P<term>.*?) ?[(（\[【](?P<note>[^()（）]{1,30})[)）\]】]")
# The apostrophe that stops a spreadsheet from running a cell as a formula.
_FORMULA_GUARD = regex.compile(r"""(?<=^|;)'(?=[\s"]*[=+\-@＝＋－＠])""")
_SEPARATOR = regex.compile(r"[|;；]")
_WEAK_SEPARATOR = regex.compile(r"(?<=\p{Han}) ?[/／、,，] ?|[ ]?[/／、] ?(?=\p{Han})")
_COMPOUND = regex.compile(r"[/,&]|\b(?:and|or|vs)\b")


@dataclass(frozen=True)
class Columns:
    """The layout of a termbase.

    Attributes:
        names: Each column's role, followed by its number unless it is the first in that role.
        first_row: The index of the first row of terms.
        named: Whether a header names both languages. If not, the cells' scripts showed them.
    """

    names: tuple[str, ...]
    first_row: int = 0
    named: bool = False

    def pairs(
        self, rows: Iterable[tuple[str, Sequence[str]]], *, strict: bool = True
    ) -> list[Passage]:
        """Return the known and forbidden pairs, with the preferred ones first.

        Args:
            rows: Each row's source and cells.
            strict: Whether Chinese in the English column is an error. If not, the row is skipped.
        """
        preferred: list[Passage] = []
        others: list[Passage] = []
        for source, row in rows:
            if is_header(row):
                continue
            cells: dict[str, list[str]] = {}
            for name, cell in zip(self.names, row, strict=False):
                if cell := _FORMULA_GUARD.sub("", cell.strip()):
                    cells.setdefault(name.partition(" ")[0], []).append(cell)
            english, chinese = cells.get("english", []), cells.get("chinese", [])
            if any(map(HAN.search, english)) and all(map(is_english, chinese)):
                english, chinese = chinese, english
            if wrong := next(filter(HAN.search, english), None):
                if not strict:
                    continue
                where = ", line ".join(source.rsplit(":", 1))
                raise SayableError(f"{where}: {wrong!r} is in the English column. Correct the row.")
            if all(_HEADINGS["chinese"].fullmatch(_letters(x)) for x in cells.get("language", ())):
                status = _row_status(cells)
                found = _row_pairs(english, chinese, cells, status, source)
                (preferred if status is Status.PREFERRED else others).extend(found)
        return preferred + others


def find_columns(rows: Sequence[Sequence[str]]) -> Columns | None:
    """Find the columns from a header that names the languages, or else from the first pair."""
    for number, row in enumerate(rows):
        if _HEADINGS.keys() <= {*(roles := [*map(_role, row)])}:
            return Columns(_numbered(roles), number + 1, named=True)
    header: list[str] = []
    for number, row in enumerate(rows):
        roles = [*header, *["other"] * len(row)][: max(len(row), len(header))]
        # Below "source,target" those two columns hold the pair, whatever the others hold.
        sides = [n for n, role in enumerate(roles) if role in ("term", *_HEADINGS)]
        sides = sides or [n for n, cell in enumerate(row) if parse_status(cell) is None]
        sides = sides if len(_texts(row)) > 2 or header else [*range(len(row))]
        if pair := as_pair([row[n] for n in sides if n < len(row)]):
            for n in sides:
                language = dict(zip(pair, _HEADINGS, strict=True)).get(row[n].strip())
                roles[n] = language or "other"
            return Columns(_numbered(roles), number)
        if is_header(row):
            header = [*map(_role, row)]
        elif not header and len(_texts(row)) > 1:
            return None  # Below a header such as "name, department", rows are not translations.
    return None


def is_header(row: Sequence[str]) -> bool:
    """Tell whether a row names two columns of terms, as "en,zh" and "source,target" do."""
    roles = [*map(_role, row)]
    sides = [cell for cell, role in zip(row, roles, strict=True) if role in ("term", *_HEADINGS)]
    return _HEADINGS.keys() <= {*roles} or (len(sides) == 2 and not as_pair(sides))


def as_pair(row: Sequence[str]) -> tuple[str, str] | None:
    """Return the English and the Chinese of a row that has no other words."""
    texts = sorted(_texts(row), key=is_english, reverse=True)
    return (texts[0], texts[1]) if len(texts) == 2 and is_term_pair(*texts) else None


def _texts(row: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in row if LATIN.search(cell) or HAN.search(cell)]


def _letters(text: str) -> str:
    return regex.sub(r"[\W\d_]+", "", fold(text))


def _role(heading: str) -> str:
    letters = _letters(heading[:100])
    bare = _FILLER.sub("", letters)
    if _TARGET_LANGUAGE.fullmatch(letters):
        return "language"
    if bare == "translatable":
        return bare
    if (status := parse_status(_HEADINGS["chinese"].sub("", letters))) is not None:
        return status.name
    language = next((name for name, form in _HEADINGS.items() if form.fullmatch(bare)), None)
    return language or ("term" if letters and not bare and "name" not in letters else "other")


def _numbered(roles: Sequence[str]) -> tuple[str, ...]:
    return tuple(role if roles.index(role) == n else f"{role} {n}" for n, role in enumerate(roles))


def _row_status(cells: dict[str, list[str]]) -> Status:
    """Read a row's status from a flag column, or from a status word in any other column."""
    found = [parse_status(cell) for cell in cells.get("other", ())]
    found += [
        each for each in Status if any(map(_YES.fullmatch, map(fold, cells.get(each.name, ()))))
    ]
    found += [
        Status.UNTRANSLATED for cell in cells.get("translatable", ()) if _NO.fullmatch(fold(cell))
    ]
    return max((status for status in found if status is not None), default=Status.ADMITTED)


def _row_pairs(
    english: list[str], chinese: list[str], cells: dict[str, list[str]], status: Status, source: str
) -> Iterator[Passage]:
    def rated(texts: Iterable[str], default: Status) -> Iterator[RatedTerm]:
        for text in texts:
            noted = _NOTE.fullmatch(text.strip())
            if noted and (own := parse_status(noted["note"])) is not None:
                yield RatedTerm(noted["term"], own)
            else:  # "DNT" in place of a translation.
                kept = parse_status(text) is Status.UNTRANSLATED
                yield RatedTerm(text, Status.UNTRANSLATED if kept else default)

    if len(english) == len(chinese) == 1:
        lines = [regex.split(r"\s*\n\s*", side[0]) for side in (english, chinese)]
        if len(lines[0]) == len(lines[1]) > 1:  # Two lists, which correspond line by line.
            for one, other in zip(*lines, strict=True):
                yield from _row_pairs([one], [other], cells, status, source)
            return
    terms = [term for cell in english for term in _english_terms(cell)]
    listed = [(cell, status) for cell in chinese] + [
        (cell, each)  # A column such as "Forbidden" may list translations in place of a flag.
        for each in (Status.PREFERRED, Status.FORBIDDEN)
        for cell in cells.get(each.name, ())
        if HAN.search(cell) and not (_YES.fullmatch(cell) or _NO.fullmatch(cell))
    ]
    translations = [
        term for cell, each in listed for term in rated(_chinese_terms(cell, " ".join(terms)), each)
    ]
    # A forbidden row bans the pair in both directions.
    yield from concept_pairs(rated(terms, status), translations, source)


def _english_terms(cell: str) -> Iterator[str]:
    """Split a cell's synonyms. Lines that have nothing in common are one wrapped term."""
    for part in _SEPARATOR.split(cell):
        lines = regex.split(r"\s*\n\s*", part.strip())
        stems = [{word[:3] for word in fold(line).split()} for line in lines[:10]]
        related = any(map(is_acronym, lines)) or any(a & b for a, b in combinations(stems, 2))
        yield from lines if related else [" ".join(lines)]


def _chinese_terms(cell: str, english: str) -> Iterator[str]:
    """Split a cell's alternatives, but not a compound such as 输入/输出 for "input/output"."""
    for part in regex.split(r"[|;；\n]", cell):
        pieces = _WEAK_SEPARATOR.split(part.strip())
        if _COMPOUND.search(english) or regex.search(r"[(（][^)）]*[/／、,，]", part):
            yield part
        elif "-" in english or is_acronym(english):  # As in client-server, 客户端/服务器.
            yield from pieces if set.intersection(*map(set, pieces)) else [part]
        else:  # As in read write lock, 读/写锁.
            yield from (
                [part] if " " in english and len(pieces[0]) == 1 < len(pieces[-1]) else pieces
            )
