"""Normalizes a sentence's typography for the grammars, and maps their spans back to the original.

The result is called a view. In it, digits and full-width characters are ASCII, wrapped lines are
joined, and styling marks are removed, so that `**$8** million` is read as one amount.
"""

import html
import re
import unicodedata
from typing import NamedTuple

# LaTeX between dollar signs. It has no ordinary words, unlike the text between two prices.
FORMULA = (
    r"(?<![0-9A-Z$])\$(?![ ,.)])(?=[^$\n]{0,500}[\\=A-Za-z^{!+/:(]|-?[0-9.]{1,20}\$)"
    r"(?P<single>(?:\\text[a-z]*\{[^{}$]*\}|\\[a-zA-Z]++|\\.|\{[a-z]+\}"
    r"|(?![a-z]{3}| (?:or|to|at|in|of) )[^$\n\\]){1,500}+)"
    r"(?<![\s(*/~–-])\$(?![0-9$])"
)

_LINE_BREAK = r"(?P<wrap>[ \t]*\r?\n[ \t]*)"
_INVISIBLE = "(?P<invisible>[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]+)"
_STYLING = (
    r"\x1b\[[0-9;]*[A-Za-z]"  # A terminal's colours.
    r"|(?<![\w)*])(?:\*{1,3}|_{1,3})(?=[^\s*_])(?!(?<=[0-9] \*)[$(.0-9])"
    r"|(?<=[^\s*_])(?<![0-9](?=\* [$(0-9]))(?:\*{1,3}|_{1,3})(?![\w(*$.]|-[0-9])"
    r"|(?<=\w)\*{1,3}(?=\.(?![0-9]))"
)
# An HTML entity that is part of an amount. The grammars read the others.
_ENTITY = (
    r"(?P<entity>&(?:pound|euro|#36|#163|#8364);(?=[0-9])|&(?<=[0-9]&)(?:deg|#176);(?=[CF]\b))"
)
_HIDDEN = re.compile(f"{_LINE_BREAK}|{_INVISIBLE}|{_ENTITY}|{_STYLING}")
# A sentence's only asterisk, if it touches a number or a lone capital: *67, a 5* hotel, A* search.
_LONE_STAR = re.compile(r"[^*]++((?<= )\*(?=[0-9])|(?:(?<=[0-9])|(?<=\b[A-Z]))\*(?= ))[^*]*+")
_NEEDS_VIEW = re.compile(r"[\n*_\x1b]|\$(?![0-9])|;[0-9CF]")
_FIRST_DIGIT = re.compile("[0-9]")


class _Plain(dict[int, str]):
    """A `str.translate` table that gives each kind of digit, space and apostrophe one form."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isdecimal():
            return str(unicodedata.decimal(character))
        if "！" <= character <= "～":  # Full-width ASCII.
            return unicodedata.normalize("NFKC", character)
        return " " if unicodedata.category(character) == "Zs" else character


_PLAIN = _Plain(str.maketrans(dict(zip("’‘‑‐‒﹣µ￡﹩﹪﹐﹒٫٬٪", "''----μ£$%,..,%", strict=True))))
# Between digits, a thin or non-breaking space separates thousands. It becomes a Swiss apostrophe.
_THIN_SPACE = re.compile("(?<=[0-9])(?<![0-9]{4})[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_UNDERSCORE = re.compile(r"\b[1-9][0-9]{0,2}(?:_[0-9]{3})+\b")
_NOT_ASCII = re.compile("[^\0-\x7f]+")


class View(NamedTuple):
    """A sentence as typed, and as the grammars see it.

    Args:
        typed: The original text.
        text: The normalized text.
        offsets: The index in `typed` of each character of `text`, or None if they are the same.
        hidden: The matches in `typed` that were removed or replaced.
    """

    typed: str
    text: str
    offsets: list[int] | None = None
    hidden: tuple[re.Match[str], ...] = ()

    def source(self, start: int, end: int) -> tuple[int, int]:
        """Return where a span of the view was typed."""
        if self.offsets is None:
            return start, end
        return self.offsets[start], self.offsets[end - 1] + 1

    def restyle(self, spoken: str, start: int, end: int) -> str:
        """Return a span's reading with the styling and line breaks that were typed inside it."""
        digit = _FIRST_DIGIT.search(self.typed, start, end)
        for match in self.hidden:
            if not start <= match.start() < end:
                continue
            if match.lastgroup == "wrap":
                head, space, tail = spoken.rpartition(" ")
                spoken = f"{head}{match[0]}{tail}" if space else spoken + match[0]
            elif match.lastgroup is None:
                is_before = digit and match.start() < digit.start()
                spoken = match[0] + spoken if is_before else spoken + match[0]
        return spoken


def plain(text: str) -> str:
    """Map the variants of digits, spaces, dashes and apostrophes to one form each.

    Args:
        text: Any text. The result has the same length.
    """
    if "_" in text:
        text = _UNDERSCORE.sub(lambda number: number[0].replace("_", "'"), text)
    if "$" in text:
        text = re.sub(FORMULA, "\u2063\\g<single>\u2063", text)
    if text.isascii():
        return text
    return _NOT_ASCII.sub(lambda run: run[0].translate(_PLAIN), _THIN_SPACE.sub("'", text))


def view(typed: str) -> View:
    r"""Return a sentence's view.

    >>> view("It cost **$8**\n million.").text
    'It cost $8 million.'
    """
    body = typed.rstrip()
    if body.isascii() and not _NEEDS_VIEW.search(body):
        return View(typed, body)
    lone = _LONE_STAR.fullmatch(body)
    hidden = tuple(m for m in _HIDDEN.finditer(body) if not lone or m.start() != lone.start(1))
    if not hidden:
        return View(typed, plain(body))
    pieces: list[str] = []
    offsets: list[int] = []
    done = 0
    for match in hidden:
        shown = " " if match.lastgroup == "wrap" else html.unescape(match["entity"] or "")
        pieces += body[done : match.start()], shown
        offsets += range(done, match.start() + len(shown))
        done = match.end()
    offsets += range(done, len(body))
    return View(typed, plain("".join(pieces) + body[done:]), offsets, hidden)
