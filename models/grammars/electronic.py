"""ELECTRONIC: a web address, mail address, file name, version or hashtag."""

import re
from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import date, plain, tables
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse
from sayable.models.values import Address, Digits, Expansion, Letters, Mark, Number, Value

grammar = Grammar("ELECTRONIC")
ADDRESS = grammar.rule("address", whole=True)
NAME = grammar.rule("name")  # os.path, jo_lee7
HASHTAG = grammar.rule("hashtag")
VERSION = grammar.rule("version", required=True)
RELEASE = grammar.rule("release", threshold=LIKELY)  # 3.11 as "three point eleven"

_LONGEST = 2000
_ADDRESS = (
    r"://|^//\w|^\.[a-z]{2,5}$|[\w)/-]\.[A-Za-z]{2}|\w@\w|^www\.|[0-9]\.[0-9]+\.[0-9]+\.[0-9]"
)
_PIECE = re.compile(r"[0-9]+|[^\W0-9_]+|.")


@cache
def marks() -> dict[str, str]:
    """Return the names of the marks in an address."""
    return tables.pairs("marks")


def _address(written: str) -> Address:
    pieces = tuple(map(_piece, _PIECE.findall(written)))
    return Address(pieces, written.startswith(("http://", "https://")))


def _piece(written: str) -> Mark | Expansion | Digits:
    if "0" <= written[0] <= "9":
        return Digits(written)
    if written in marks():
        return Mark(written, marks()[written])
    # Two letters are more often a country, as in .pl, than an abbreviation.
    return Expansion(written, plain.usual(written.lower()) if len(written) > 2 else written)


def _token(written: str) -> Iterator[Parse]:
    if len(written) > _LONGEST or " " in written.rstrip():
        return
    is_version = re.fullmatch(r"[0-9]{1,4}\.[0-9]{1,4}\.[0-9]{1,4}", written)
    if re.fullmatch("#[A-Za-z]+", written):
        yield HASHTAG, ("hash tag", written[1:])
    elif re.fullmatch("#[A-Za-z][-A-Za-z0-9_]*", written):
        yield HASHTAG, tuple(map(_in_code, _PIECE.findall(written.lower())))
    elif re.search(_ADDRESS, written) or (
        is_version and not any(date.grammar.parse_token(written))
    ):
        yield ADDRESS, _address(written.rstrip())


def _in_code(piece: str) -> Value:
    if piece.isdigit():
        return Digits(piece)
    return marks().get(piece) or (piece if re.search("[aeiouy]", piece) else Letters(piece))


_PATH = r"[-A-Za-z0-9._~:/?#@!$&+,;=%]{0,500}(?<![.,;:!?])"
_HOST = r"(?:[A-Za-z0-9][-A-Za-z0-9_]{0,62}+\.){1,6}"
_ENDINGS = "|".join(word for row in tables.rows("endings") for word in row)


@grammar.typed(
    rf"(?<![-\w.@])(?:(?:(?:https?|ftp|wss?)://|www\.)(?=\w){_PATH}"
    rf"|[A-Za-z0-9][-A-Za-z0-9._+]{{0,63}}+@{_HOST}[A-Za-z]{{2,24}}"
    rf"|(?:{_HOST}|\.)(?:{_ENDINGS})(?![A-Za-z0-9])(?::[0-9]{{2,5}})?(?:/{_PATH})?"
    rf"|(?:localhost|(?:[0-9]{{1,3}}\.){{3}}[0-9]{{1,3}}):[0-9]{{2,5}}(?:/{_PATH})?)",
    near=r"\.[a-zA-Z][a-zA-Z0-9]|://|[t0-9]:[0-9]{4}",
)
def _typed(match: re.Match[str]) -> Iterator[Parse]:
    yield ADDRESS, _address(match[0])


@grammar.typed(
    r"(?<![-\w.@/])(?:[a-z][a-z0-9]{1,30}(?:\.[a-z][a-z0-9]{1,30}){1,5}|[A-Za-z]{2,30}(?:_[A-Za-z0-9]{1,30}){1,5})(?![\w@])",
    near=r"[a-z0-9]\.[a-z]{2}|_",
)
def _name(match: re.Match[str]) -> Iterator[Parse]:
    yield NAME, _address(match[0])


@grammar.typed(r"(?<![\w&])#(?![0-9A-Fa-f]{6}\b)([A-Za-z][A-Za-z0-9_]{1,60})", at="#")
def _hashtag(match: re.Match[str]) -> Iterator[Parse]:
    yield HASHTAG, ("hashtag", _address(match[1]))


@grammar.typed(
    r"(?![2-9][0-9]{2}\.[0-9]{3}\.[0-9]{4}\b)[0-9]{1,9}(?:\.[0-9]{1,9}){2,8}",
    at="9",
    figure=r"9+(?:\.9+){2,}",
)
@grammar.typed(r"[0-9]{1,4}(?:\.[0-9]{1,4}){0,2}\.[xX]", at=r"9\.[xX]")
def _version(match: re.Match[str]) -> Iterator[Parse]:
    parts = match[0].split(".")
    if len(parts) == 4:
        yield VERSION, _address(match[0])
    else:
        said = [Number(part) if part.isdigit() else Letters(part) for part in parts]
        yield VERSION, tuple(value for part in said for value in ("point", part))[1:]


@grammar.typed(r"([0-9]{1,2})\.([1-9][0-9])", at="9", figure=r"99?\.99")
def _release(match: re.Match[str]) -> Iterator[Parse]:
    yield RELEASE, (Number(match[1]), "point", Number(match[2]))


grammar.token(_token, shapes="mixed other")
