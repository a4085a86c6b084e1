"""Turns one chunk of inline Markdown into events."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from sayable.models.grammars.electronic import marks
from sayable.text.markup.elements import Options
from sayable.text.markup.events import Break, Event, Tag
from sayable.text.markup.html import Tokenizer
from sayable.text.markup.markdown.chunks import Chunk
from sayable.text.markup.markdown.latex import read_formula
from sayable.text.markup.markdown.parser import PRONUNCIATION, TIMES, parse
from sayable.text.markup.pieces import OPAQUE, Piece
from sayable.text.markup.tree import BLOCKS, HTML

_TARGET = re.compile(r"""\]\((?:"[^"]*"|<[^<>]*>|\\.|\([^()]*\)|[^()])*+\)""")
# Syntax that the parser leaves in the text: unpaired delimiters, and extensions of CommonMark.
_MARKS = {
    "verbatim": r"(?:https?://|www\.)[^\s*`|<>]+(?<!_)|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\."
    r"|(?<![\w:]):[a-z][\w+-]*:|\[\^[\w-]+\]|(?<=[0-9])_(?=[0-9]{3}(?![0-9]))",
    "wiki": r"\[\[(?=[^\W\d])[^][,]+\]\]",
    "cell": r"[ \t]*\|[ \t]*",
    "times": r"(?<=[\w)%] )\*(?= [-\w($])",
    "power": r"(?<=[0-9]) \*\* (?=[0-9])",
    "yes": r"(?<=\| )[✅✔✓]\ufe0f?(?= \|)",
    "no": r"(?<=\| )[❌✗✘✖]\ufe0f?(?= \|)",
    "none": r"(?<=\| )[-–—](?= \|)",
    "alert": r"\A\[![A-Z]+\]",
    "subscript": r"(?<=[A-Za-z])~\w{1,9}~",
    "to": r"(?<=[0-9])~~(?=[0-9])",
    "highlight": r"(?<![\w=)\]])==(?=[^\s=])|(?<=[^\s=\]])==(?![-–−\w=(\"'])",
    "dropped": r"\*+|`+|~~|(?<=[^\W\d])~(?=[^\W\d])|\A\[[ xX]\] |\{#[\w-]+\}|(?<!\w)!(?=\[)",
    "space": r"[_{}\\]+|-{3,}|={4,}|(?<![\w)])\^|\^(?![-−–\w({])|(?<!\w)#+(?! ?\w)|\A#+ ",
}
_MARK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()))
_REPLACEMENTS = {"cell": " ", "times": "×", "power": "^", "to": "~", "space": " "}
_REPLACEMENTS |= {"highlight": "", "dropped": ""}
_UNSPOKEN = re.compile(r"[\\*_{}`#|]")


class Reference(NamedTuple):
    """The label of [text][label]. It is ordinary text if the document does not define it."""

    label: str
    piece: Piece


class InlineReader:
    """Reads one chunk.

    markdown-it gives no positions for inline tokens, so each token's text is looked up in the
    chunk, from where the previous one ended.

    Args:
        chunk: The chunk.
        options: What the user asked for.

    Attributes:
        has_cells: Whether the chunk is part of a table's row. It is known after `read`.
    """

    def __init__(self, chunk: Chunk, options: Options) -> None:
        self._chunk, self._options = chunk, options
        self._source = chunk.text.replace("\r", " ")
        self._flat = self._source.replace("\n", " ")
        self._done = 0
        self._keep = (*options.overrides.keep, *[PRONUNCIATION] * options.markup)
        self._tags_alone = chunk.starts_block  # Whether the line has only had tags so far.
        self.has_cells = False

    def read(self) -> Iterator[Event | Reference]:
        """Yield the chunk's events."""
        start, source = self._chunk.start, self._source
        text = source.strip()
        first = len(source) - len(source.lstrip())
        yield Piece(start, start + first, source[:first])
        self._done = first
        yield from self._tokens(parse(text, self._keep))
        yield Piece(start + first + len(text), start + len(source), source[first + len(text) :])

    def _find(self, written: str) -> tuple[int, int]:
        """Return where the input next has some text, and move past it."""
        at = self._flat.find(written.replace("\n", " "), self._done)
        start, self._done = (at, at + len(written)) if at >= 0 else (self._done, self._done)
        return self._chunk.start + start, self._chunk.start + self._done

    def _tokens(self, tokens: Sequence[Token]) -> Iterator[Event | Reference]:
        for token in tokens:
            content, here = token.content, self._chunk.start + self._done
            match token.type:
                case "text":
                    yield from self._text(self._find(content)[0], content)
                case "text_special":
                    start, end = self._find(token.markup)
                    if _UNSPOKEN.match(content):
                        yield Break(start, end, "cut")
                    yield Piece(start, end, _UNSPOKEN.sub(" ", content))
                case "softbreak" | "hardbreak":
                    at = max(self._source.find("\n", self._done), self._done)
                    self._done = at + 1
                    yield Piece(self._chunk.start + at, self._chunk.start + at + 1, "\n")
                case "code_inline":
                    self._find(token.markup)
                    yield from self._code(content, *self._find(content))
                case "operator":
                    yield _operator(self._find(content)[0], content)
                case "formula":
                    yield from self._formula(token.meta["match"], self._find(content)[0])
                case "control" if not self._options.markup:
                    yield Break(*self._find(content), "cut")
                case "highlight":
                    yield Break(*self._find("=="), "seam")
                    yield from self._tokens(parse(token.meta["match"]["text"], self._keep))
                    yield Break(*self._find("=="), "seam")
                case "kept" | "control":
                    yield Piece(*self._find(content), OPAQUE, raw=content)
                case "tags" | "html_inline":
                    yield from self._tags(content, self._find(content)[0])
                case "reference":
                    yield from self._reference(token.meta["match"])
                case "citation":
                    start = self._find(content)[0]
                    yield from self._text(start, token.meta["match"]["text"])
                case "s_open" | "s_close":
                    yield _tag("<del>" if token.nesting > 0 else "</del>", here)
                case "link_open":
                    yield _tag("<a>", here)
                case "link_close" | "image":
                    yield from self._end_link(token)
                case _:
                    yield Break(here, here, "seam")

    def _text(self, start: int, text: str) -> Iterator[Event]:
        done, line_end = 0, self._chunk.start + len(self._flat.rstrip())
        self._tags_alone &= not text.strip()
        # A user's rule for "order_id" could not match if its underscore became a space.
        overridden = self._options.overrides.covered(text)
        for mark in _MARK.finditer(text):
            name, at, end = str(mark.lastgroup), start + mark.start(), start + mark.end()
            if name == "verbatim" or (name == "space" and mark.start() in overridden):
                continue
            yield Piece(start + done, at, text[done : mark.start()])
            done = mark.end()
            if name == "cell":
                self.has_cells = True
                yield Break(at, at, "pause" if end < line_end else "cut")
            elif name in ("dropped", "space", "highlight", "wiki"):
                yield Break(at, at, "seam" if name == "highlight" else "cut")
            yield Piece(at, end, _replacement(name, mark[0]))
        yield Piece(start + done, start + len(text), text[done:])

    def _code(self, code: str, start: int, end: int) -> Iterator[Event]:
        yield _tag("<code>", start)
        if name := marks().get(code.strip()):
            yield from (Break(start, start, "cut"), Piece(start, end, name), Break(end, end, "cut"))
        else:
            code, done = code.replace("||", "or").replace("|", "\\"), 0
            for stars in TIMES.finditer(code):
                yield from self._text(start + done, code[done : stars.start()])
                yield _operator(start + stars.start(), stars[0])
                done = stars.end()
            yield from self._text(start + done, code[done:])
        yield _tag("</code>", end)

    def _formula(self, formula: re.Match[str], start: int) -> Iterator[Event]:
        name = str(formula.lastgroup)
        pieces = read_formula(formula[name], start + formula.start(name) - formula.start())
        yield Break(start, start, "cut")
        for piece in pieces:
            if piece.text.startswith(" "):
                yield Break(piece.start, piece.start, "seam")
            yield piece
        end = start + len(formula[0])
        yield Break(end, end, "seam")

    def _tags(self, source: str, start: int) -> Iterator[Event]:
        tag = Tag.parse(start, source)
        if not self._options.markup and self._is_prose(tag):
            yield from self._text(start, f" {source[1:-1]} ")
            return
        after = self._source[self._done : self._done + 80].partition("\n")[0].strip()
        is_block = self._tags_alone and (bool(tag.attributes) or after[:1] in ("", "<"))
        for event in Tokenizer(start=start).tokenize(source, last=True):
            if isinstance(event, Tag):
                event.is_inline = not (is_block and event.name in BLOCKS)
            yield event

    def _is_prose(self, tag: Tag) -> bool:
        """Tell whether a tag is words in angle brackets: <your name here>, or List<String>."""
        if "=" in tag.source or "/" in tag.source or "hidden" in tag.attributes:
            return False
        if tag.name in HTML or not tag.name:
            return len(tag.attributes) > 1
        follows_word = self._source[: tag.start - self._chunk.start][-1:].isalpha()
        return bool(tag.attributes) or (follows_word and tag.source[1].isupper())

    def _reference(self, link: re.Match[str]) -> Iterator[Event | Reference]:
        start, end = self._find(link[0])
        if self._options.markup and link["label"].isalpha():  # Audio tags: [laughs][sighs].
            yield from self._text(start, link[0])
            return
        self._done -= len(link[0]) - (link.start("text") - link.start())
        yield _tag("<a>", start)
        yield from self._tokens(parse(link["text"], self._keep))
        self._done, label = end - self._chunk.start, link["label"]
        if label and not label.isdecimal():
            yield Reference(label, Piece(end - len(label) - 2, end, f" {label} "))
        yield _tag("</a>", end)

    def _end_link(self, token: Token) -> Iterator[Event | Reference]:
        if token.type == "image":
            here = self._chunk.start + self._done
            yield Break(here, here, "cut")
            yield from self._tokens(token.children or ())
        if token.markup != "autolink" and (target := _TARGET.search(self._flat, self._done)):
            self._done = target.end()
        here = self._chunk.start + self._done
        yield Break(here, here, "cut") if token.type == "image" else _tag("</a>", here)


def _tag(source: str, at: int) -> Tag:
    """Return the HTML tag that some Markdown stands for."""
    return Tag(at, at, source, source.strip("</>"), {}, is_inline=True)


def _operator(start: int, stars: str) -> Piece:
    return Piece(start, start + len(stars), "^" if stars == "**" else "×")


def _replacement(name: str, mark: str) -> str:
    if name == "alert":
        return f"{mark[2:-1].title()}:"
    if name == "wiki":
        return mark[2:-2].rpartition("|")[2].replace("#", " ").replace("_", " ")
    if name == "subscript":
        return f" {mark[1:-1]} "
    return _REPLACEMENTS.get(name, name)
