"""ELECTRONIC: a web address, email address, file name, version, hashtag or handle."""

import re
from collections.abc import Iterator
from functools import cache

from sayable.models.grammars import date, plain, tables
from sayable.models.grammars.common.grammar import LIKELY, Grammar, Parse, piece
from sayable.models.values import (
    Address,
    Digits,
    Expansion,
    Letters,
    Mark,
    Number,
    Suffixed,
    Value,
    joined,
)

grammar = Grammar("ELECTRONIC")
ADDRESS = grammar.rule("address", whole=True)
NAME = grammar.rule("name")
HASHTAG = grammar.rule("hashtag")
VERSION = grammar.rule("version", required=True)
RELEASE = grammar.rule("release", threshold=LIKELY)
WORDS_OR_ADDRESS = grammar.rule("words_or_address", split_from=ADDRESS)  # "It is late.it was"
HANDLE = grammar.rule("handle")
CERTAIN_HANDLE = grammar.rule("certain_handle", whole=True, split_from=HANDLE)  # @JoLee7
FILE_PATH = grammar.rule("path")
CERTAIN_PATH = grammar.rule("certain_path", whole=True, split_from=FILE_PATH)  # /usr/bin
DOT_FILE = grammar.rule("dot_file", threshold=LIKELY)  # .profile

_PIECE = re.compile(r"[0-9]+|[^\W0-9_]+|.")
_PATH = r"[-A-Za-z0-9._~:/?#@!$&+,;=%]{0,500}(?<![.,;:!?])"
_HOST = r"(?:[A-Za-z0-9][-A-Za-z0-9_]{0,62}+\.){1,6}"
_ENDING = "|".join(word for row in tables.rows("endings") for word in row)
_URL = piece(rf"(?: (?ai: https? | ftp | wss? ) :// | (?ai: www ) \. ) (?=\w) {_PATH}")
_EMAIL = piece(rf"[A-Za-z0-9] [-A-Za-z0-9._+]{{0,63}}+ @ {_HOST} [A-Za-z]{{2,24}}")
_DOMAIN_OR_FILE = piece(rf"""
    (?: {_HOST} | \. ) (?: {_ENDING} ) (?! [A-Za-z0-9] )
    (?: :[0-9]{{2,5}} )? (?: / {_PATH} )?
""")
_SERVER = piece(rf"""
    (?: localhost | (?: [0-9]{{1,3}} \. ){{3}} [0-9]{{1,3}} ) :[0-9]{{2,5}} (?: / {_PATH} )?
""")
# A missing space after a full stop gives the same form as a domain that ends in a word.
_TWO_WORDS = re.compile(r"[A-Za-z]*\.(?:in|it|me|us|local|cloud|example)")
_CERTAIN_HANDLE = re.compile(r"@(?![0-9])(?!.*_)\w*(?:[a-z][A-Z0-9]|[0-9][A-Za-z])")
# Paths that cannot be a rate, such as /user/month, or a list of alternatives.
_CERTAIN_PATH = re.compile(
    r"[~.]|/(?:usr|etc|var|home|tmp|s?bin|opt|dev|lib|mnt|root|api|Users)/|(?:/[^/]+){4}|.+/.+/.+\."
)


@cache
def marks() -> dict[str, str]:
    """Return the names of the marks in an address."""
    return tables.pairs("marks")


@grammar.typed(
    rf"(?<! [-\w.@] ) (?: {_URL} | {_EMAIL} | {_DOMAIN_OR_FILE} | {_SERVER} ) (?P<ending> 's )?",
    verbose=True,
    near=r"\.(?:[a-zA-Z][a-zA-Z0-9]|(?<=[wW]\.)\w)|:(?://|(?<=[t0-9]:)[0-9]{2})",
    examples={
        "https://example.com/": "example dot com",
        "jo@mail.org": "jo at mail dot org",
        "notes.txt": "notes dot T.X.T",
        "Booking.com's": "Booking dot com's",
        "about.me": "about dot me",
    },
)
def _typed_address(match: re.Match[str]) -> Iterator[Parse]:
    """Read a web address, an email address or a file name."""
    if match["ending"]:
        yield ADDRESS, Suffixed(_address(match[0][:-2]), "'s")
    else:
        yield WORDS_OR_ADDRESS if _TWO_WORDS.fullmatch(match[0]) else ADDRESS, _address(match[0])


@grammar.typed(
    r"""
    (?<! [-\w.@/] )
    (?: [a-z][a-z0-9]{1,30} (?: \. [a-z][a-z0-9]{1,30} ){1,5}      # With dots
      | [a-z][a-z0-9_]{2,30} \. [ch] \b                            # A file in C
      | [A-Za-z]{2,30} (?: _ [A-Za-z0-9]{1,30} ){1,5} )            # With underscores
    (?! [\w@] )
    """,
    verbose=True,
    near=r"\.(?<=[a-z0-9]\.)[a-z][a-z0-9]|\.[ch]\b|_",
    examples={"os.path": "os dot path", "jo_lee7": "jo underscore lee seven"},
)
def _name(match: re.Match[str]) -> Iterator[Parse]:
    """Read an identifier or a user name."""
    yield NAME, _address(match[0])


@grammar.typed(
    r"""
    (?<! [^ "'`(=] )
    (?: (?: ~ | \.\.? )? (?: / [A-Za-z_.] [-\w.]{0,40} ){1,12} /?      # /usr/bin, ~/notes
      | [ru] / \w[-\w]{2,30}                                           # r/cooking
      | (?: \.? \w[-\w]{0,40} / ){1,12} [-\w]{1,40} \. [a-z]{1,5} )    # src/main.c
    (?<! [.] ) (?! [\w/>] )
    """,
    verbose=True,
    near=r"""/(?<![^ "'`(=~.ru]/)|/[-\w]+\.[a-z]""",
    examples={"/home/ana": "slash home slash ana", "r/cooking": "R slash cooking"},
)
def _file_path(match: re.Match[str]) -> Iterator[Parse]:
    """Read a path, with its slashes."""
    yield CERTAIN_PATH if _CERTAIN_PATH.match(match[0]) else FILE_PATH, _address(match[0])


@grammar.typed(
    r"""(?<! [^ "'`(] ) (?<! \.[ ] ) \. [a-z][a-z0-9]{1,20} (?! [\w'/] | \.\w )""",
    verbose=True,
    near=r"""\.(?<![^ "'`(]\.)[a-z]""",
    examples={"Edit .profile first.": "dot profile"},
)
def _dot_file(match: re.Match[str]) -> Iterator[Parse]:
    """Read a hidden file, or a file ending that is not in the table."""
    yield DOT_FILE, _address(match[0])


@grammar.typed(
    r"""
    (?<! [\w\\] ) (?: [A-Za-z] : | \\ (?= \\ \w+ \\ \w ) )      # C: or \\server\share
    (?: \\ [-\w.]{1,40} ){1,12} (?<! [.] )
    """,
    verbose=True,
    near=r"[:\\]\\",
    examples={r"C:\Users\ana": "C colon backslash Users backslash ana"},
)
def _windows_path(match: re.Match[str]) -> Iterator[Parse]:
    """Read a path that starts with a drive or a server."""
    yield FILE_PATH, joined("backslash", map(_address, match[0].split("\\")))


@grammar.typed(
    r"""
    (?<! [\w&#] ) \# (?! [0-9A-Fa-f]{6} \b )      # Not an HTML entity, a heading or a colour.
    (?P<name> (?: [0-9]{1,4} (?= [A-Za-z]{3} ) )? [A-Za-z] [A-Za-z0-9_]{1,60} )
    """,
    verbose=True,
    at="#",
    examples={"#GoTeam2028": "hashtag Go Team twenty twenty eight"},
)
def _hashtag(match: re.Match[str]) -> Iterator[Parse]:
    """Read a hashtag."""
    yield HASHTAG, ("hashtag", _address(match["name"]))


@grammar.typed(
    r"""
    (?<! \w ) (?<! \w\. )
    (?P<handle> @ (?: [0-9]{1,4} (?= [A-Za-z_]{3} ) )? [A-Za-z_] [A-Za-z0-9_]{1,30} )
    (?P<ending> 's )? (?! \.?\w )
    """,
    verbose=True,
    at="@",
    examples={"@jess_92": "at jess underscore ninety two"},
)
def _handle(match: re.Match[str]) -> Iterator[Parse]:
    """Read a handle on social media. Some may also be "at" and a word, as in @noon or @5mph."""
    rule = CERTAIN_HANDLE if _CERTAIN_HANDLE.match(match[0]) else HANDLE
    handle = _address(match["handle"])
    yield rule, Suffixed(handle, "'s") if match["ending"] else handle


@grammar.typed(
    r"""
    (?! [2-9][0-9]{2} \. [0-9]{3} \. [0-9]{4} \b )      # Not a phone number.
    [0-9]{1,9} (?: \. [0-9]{1,9} ){2,8}
    """,
    verbose=True,
    at="9",
    figure=r"9+(?:\.9+){2,}",
    examples={
        "3.11.2": "three point eleven point two",
        "10.0.0.1": "ten dot zero dot zero dot one",
    },
)
@grammar.typed(
    r"[0-9]{1,4} (?: \. [0-9]{1,4} ){0,2} \. [xX]",
    verbose=True,
    at=r"9\.[xX]",
    examples={"2.x": "two point X"},
)
def _version(match: re.Match[str]) -> Iterator[Parse]:
    """Read a version or a section's number. Four parts make an IP address."""
    parts = match[0].split(".")
    if len(parts) == 4:
        yield VERSION, _address(match[0])
    else:
        said = [Number(part) if part.isdigit() else Letters(part) for part in parts]
        yield VERSION, joined("point", said)


@grammar.typed(
    r"([0-9]{1,2})\.([1-9][0-9])",
    at="9",
    figure=r"99?\.99",
    examples={"Python 3.11": "three point eleven"},
)
def _release(match: re.Match[str]) -> Iterator[Parse]:
    """Read a version that looks like a decimal."""
    yield RELEASE, (Number(match[1]), "point", Number(match[2]))


# A corpus token is known to be one span, so much less is needed to show that it is an address.


@grammar.token(
    r"""
    (?= // \w | www\. | \. [a-z]{2,5} \Z                # It starts like an address or is an ending,
      | [^ ]*? (?: :// | [\w)/-] \. [A-Za-z]{2}         # or it has a scheme, a domain,
                 | \w@\w | [0-9] (?: \.[0-9]+ ){2} \.[0-9] ) )      # an @ or an IP address.
    (?! .{2001} ) (?P<address> [^ ]*[^\s] ) \s*
    """,
    verbose=True,
    shapes="mixed other",
    examples={"me@x.io": "m e a t x dot i o", "10.0.0.1": "t e n dot o dot o dot o n e"},
)
@grammar.token(
    r"(?P<address> [0-9]{1,4} (?: \. [0-9]{1,4} ){2} )",
    verbose=True,
    shapes="mixed",
    examples={"3.0.1": "t h r e e dot o dot o n e"},
)
def _any_address(match: re.Match[str]) -> Iterator[Parse]:
    """Read an address of up to 2,000 characters, or a version that is not a date."""
    if match[0][0] not in "0123456789" or not date.grammar.parse_token(match[0]):
        yield ADDRESS, _address(match["address"])


@grammar.token(
    "#[A-Za-z][-A-Za-z0-9_]{0,1998}",
    shapes="mixed other",
    examples={"#GoTeam": "hash tag goteam", "#cite-2": "hash cite dash two"},
)
def _hashtag_token(match: re.Match[str]) -> Iterator[Parse]:
    """Read a hashtag, or a page's anchor, as the labels do."""
    if match[0][1:].isalpha():
        yield HASHTAG, ("hash tag", match[0][1:])
    else:
        yield HASHTAG, tuple(map(_in_anchor, _PIECE.findall(match[0].lower())))


def _in_anchor(written: str) -> Value:
    if written.isdigit():
        return Digits(written)
    return marks().get(written) or (written if re.search("[aeiouy]", written) else Letters(written))


def _address(written: str) -> Address:
    pieces = tuple(map(_piece, _PIECE.findall(written)))
    return Address(pieces, written.startswith(("http://", "https://", "HTTP://", "HTTPS://")))


def _piece(written: str) -> Mark | Expansion | Digits:
    if "0" <= written[0] <= "9":
        return Digits(written)
    if written in marks():
        return Mark(written, marks()[written])
    # Two letters are more often a country, as in .pl, than an abbreviation.
    return Expansion(written, plain.usual(written.lower()) if len(written) > 2 else written)
