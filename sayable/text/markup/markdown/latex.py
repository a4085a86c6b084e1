"""Rewrites everyday LaTeX as plain text. Its numbers and units are left for the grammars."""

import re
from functools import cache
from pathlib import Path

from sayable.text.markup.pieces import Piece

_TOKEN = re.compile(
    r"\\(?:begin|end)\{[a-zA-Z*]+\}(?:(?<=array\})\{[lcr| ]+\})?|\\[a-zA-Z]+\*?|\\."
    r"|[0-9]+(?:(?:,|\{,\}|,\\!|\\,)[0-9]{3}(?![0-9]))*(?:\.[0-9]+)?|[A-Za-z]+|\S",
    re.DOTALL,
)
_TEXT = re.compile(r"\\(?:text[a-z]*|mbox|mathrm|operatorname)")
_FRACTIONS = ("\\frac", "\\dfrac", "\\tfrac", "\\cfrac")
_POWERS = {
    "2": " squared ",
    "3": " cubed ",
    "\\circ": "°",
    "\\prime": " prime ",
    "T": " transpose ",
}
_ROOTS = {"": "square", "2": "square", "3": "cube"}
_WITH_LIMITS = ("\\sum", "\\prod", "\\int")
_COMPOUND = re.compile(r"[\w)] *,? +(?:plus|minus|times|over|divided by|all over) ")
_SUM = re.compile(r"[\w)] *,? +(?:plus|minus) ")
_OPERAND = re.compile(r"[\w(]|\\(?:[dtc]?frac|sqrt|pi|alpha|beta|theta)")
_BRACKETS = {"(": ")", "[": "]", "{": "}", "\\{": "\\}"}
_LONE_BARS = {")": " given ", "]": " given ", "\\}": " such that "}  # By the bracket that follows.
_DEEPEST = 30


@cache
def _names() -> dict[str, str]:
    lines = Path(__file__).with_name("latex.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines[1:])
    return {token: words.replace("_", " ") for tokens, words in rows for token in tokens.split()}


def read_formula(source: str, offset: int = 0) -> list[Piece]:
    r"""Return a formula's plain text, given where it starts in the input.

    >>> "".join(piece.text for piece in read_formula(r"\sqrt{x^2}")).split()
    ['the', 'square', 'root', 'of', 'x', 'squared']
    """
    formula = _Formula(source)
    pieces: list[Piece] = []
    while formula.at < len(formula.tokens):
        for piece in formula.item(0):
            if piece.text.startswith(")"):
                _strip_end(pieces, " ")
            text = piece.text.lstrip() if pieces and pieces[-1].text.endswith("(") else piece.text
            pieces.append(Piece(offset + piece.start, offset + piece.end, text, piece.is_settled))
    _strip_end(pieces, " ,")
    return pieces


def _strip_end(pieces: list[Piece], characters: str) -> None:
    while pieces and not pieces[-1].text.rstrip(characters):
        pieces.pop()
    if pieces:
        pieces[-1] = pieces[-1]._replace(text=pieces[-1].text.rstrip(characters))


def _plain(pieces: list[Piece]) -> str:
    return "".join(piece.text for piece in pieces).strip()


def _grouped(pieces: list[Piece]) -> list[Piece]:
    """Mark where a compound expression, such as a sum under a root, starts and ends."""
    text = _plain(pieces)
    is_bracketed = text[:1] == "(" and text.find(")") == len(text) - 1
    if is_bracketed or not _COMPOUND.search(text):
        return pieces
    start, end = pieces[0].start, pieces[-1].end
    return [Piece(start, start, " the quantity "), *pieces, Piece(end, end, ", ")]


class _Formula:
    """A recursive descent over a formula's tokens."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = [Piece(*match.span(), match[0]) for match in _TOKEN.finditer(source)]
        self.at = 0

    def item(self, depth: int) -> list[Piece]:
        """Read the next token, with its arguments."""
        if self.at == len(self.tokens):
            return []
        token = self.tokens[self.at]
        self.at += 1
        name, inner = token.text, depth + 1
        if depth > _DEEPEST:
            return self._word(token)
        if name == "{":
            return self._until("}", inner)
        if name in _FRACTIONS or name == "\\binom":
            is_first = self.at == 1 or self.tokens[self.at - 2].text in ("=", "{", "\\approx")
            return self._fraction(token, self._argument(inner), self._argument(inner), is_first)
        if name == "\\sqrt":
            degree = _plain(self._until("]", inner)) if self._takes("[") else ""
            root = _ROOTS.get(degree, f"{degree}th")
            radicand = _grouped(self._argument(inner))
            return [token._replace(text=f" the {root} root of "), *radicand, *self._pause()]
        if name in _WITH_LIMITS:
            return [*self._word(token), *self._limits(inner)]
        if name == "\\overline" and self.source[: token.start].rstrip("0123456789").endswith("."):
            return self._recurring(token, inner)
        if name in ("|", "\\lvert"):
            return self._bar(token, inner)
        if name in ("^", "_"):
            return self._script(token, inner)
        if _TEXT.fullmatch(name) and self._takes("{"):
            return self._text()
        return self._word(token)

    def _takes(self, text: str) -> bool:
        found = self.at < len(self.tokens) and self.tokens[self.at].text == text
        self.at += found
        return found

    def _until(self, closing: str, depth: int) -> list[Piece]:
        pieces: list[Piece] = []
        while self.at < len(self.tokens) and not self._takes(closing):
            pieces += self.item(depth)
        return pieces

    def _argument(self, depth: int) -> list[Piece]:
        """Read a group, or else one character: `\\frac12` is a half."""
        for start, end, text, *_ in self.tokens[self.at : self.at + 1]:
            if text.isalnum() and text[1:] and self.tokens[self.at - 1].text != "^":
                halves = Piece(start, start + 1, text[0]), Piece(start + 1, end, text[1:])
                self.tokens[self.at : self.at + 1] = halves
        return self.item(depth)

    def _fraction(
        self, token: Piece, above: list[Piece], below: list[Piece], is_first: bool
    ) -> list[Piece]:
        end = self.tokens[self.at - 1].end
        simple = f"{_plain(above)}⁄{_plain(below)}"
        if token.text != "\\binom" and re.fullmatch("[1-9][0-9]?⁄(?:[2-9]|[12][0-9]|100)", simple):
            return [Piece(token.start, end, f" {simple} ")]
        word = " choose " if token.text == "\\binom" else " over "
        middle = above[-1].end if above else token.end
        # After other terms, "all over" would sound as if it divided those too.
        is_sum = _SUM.search(_plain(above))
        if is_sum and is_first and word == " over ":
            above, word = [*above, Piece(middle, middle, ",")], " all over "
        elif is_sum:
            above = _grouped(above)
        return [*above, Piece(middle, middle, word), *_grouped(below), *self._pause("^")]

    def _pause(self, *marks: str) -> list[Piece]:
        """Return a comma if the next token would be heard as part of a denominator or a root."""
        following = self.tokens[self.at].text if self.at < len(self.tokens) else ""
        end = self.tokens[self.at - 1].end
        return [Piece(end, end, ", ")] if _OPERAND.match(following) or following in marks else []

    def _bar(self, token: Piece, depth: int) -> list[Piece]:
        """Read an absolute value, or else a bar that has no partner inside its brackets."""
        closers: list[str] = []
        for following in self.tokens[self.at : self.at + 60]:
            text = following.text
            if text in ("|", "\\rvert") and not closers:
                inside = _grouped(self._until(text, depth))
                return [token._replace(text=" the absolute value of "), *inside]
            if text in _BRACKETS:
                closers.append(text)
            elif text in _BRACKETS.values() and closers:
                closers.pop()
            elif text in _BRACKETS.values():
                return [token._replace(text=_LONE_BARS.get(text, " "))]
        is_between = self.at > 1 and self._pause() and self.tokens[self.at - 2].text.isalnum()
        return [token._replace(text=" divides " if is_between else ", ")]

    def _script(self, token: Piece, depth: int) -> list[Piece]:
        base = self.tokens[self.at - 2].text if self.at > 1 else ""
        script = self._argument(depth)
        end = self.tokens[self.at - 1].end
        written = self.source[token.end : end].strip("{} ")
        if token.text == "_" and (base == "\\log" or base.isdigit()):
            of = [Piece(end, end, " of ")] * (base == "\\log")
            return [token._replace(text=" base "), *script, *of]
        if token.text == "_":
            return [token._replace(text=" " if written.isdigit() else " sub "), *_grouped(script)]
        if _plain(script) in ("st", "nd", "rd", "th"):
            return [Piece(token.start, end, f"{_plain(script)} ")]
        if written in _POWERS:
            return [Piece(token.start, end, _POWERS[written])]
        return [token._replace(text=" to the power of "), *_grouped(script)]

    def _limits(self, depth: int) -> list[Piece]:
        pieces = []
        self._takes("\\limits")
        for mark, word in (("_", " from "), ("^", " to ")):
            if self._takes(mark):
                pieces += [self.tokens[self.at - 1]._replace(text=word), *self._argument(depth)]
        end = self.tokens[self.at - 1].end
        return [*pieces, Piece(end, end, " of ")]

    def _recurring(self, token: Piece, depth: int) -> list[Piece]:
        digits = _plain(self._argument(depth)).replace(",", "")
        return [Piece(token.start, self.tokens[self.at - 1].end, f"{digits} recurring ")]

    def _text(self) -> list[Piece]:
        start = end = self.tokens[self.at - 1].end
        while self.at < len(self.tokens) and not self._takes("}"):
            end = self.tokens[self.at].end
            self.at += 1
        words = re.sub(r"\\[a-zA-Z]+|\\[,;!]|[\\{]|(?<=\\)_", "", self.source[start:end])
        return [Piece(start, end, f" {' '.join(words.split())} ")]

    def _word(self, token: Piece) -> list[Piece]:
        name = token.text
        if "0" <= name[0] <= "9":
            whole, point, decimals = re.sub(r"[^0-9.]", "", name).partition(".")
            if whole[0] != "0" and len(whole) > 3:  # Add commas, so 1987 is not read as a year.
                whole = ",".join(re.findall(".{1,3}", whole[::-1]))[::-1]
            follows_sign = self.at > 1 and self.tokens[self.at - 2].text == "\\$"
            return [token._replace(text=" " * (not follows_sign) + whole + point + decimals)]
        if name in _names():
            return [token._replace(text=_names()[name])]
        if name.startswith(("\\begin", "\\end", "\\math", "\\big", "\\Big")):
            return []
        word = name.removeprefix("\\var").removeprefix("\\")
        is_variable = name.isascii() and name.isalpha()  # So the c of 2c is not read as a unit.
        return [token._replace(text=f" {word} ", is_settled=is_variable)]
