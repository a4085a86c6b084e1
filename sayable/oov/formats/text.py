"""Readers of plain text, Markdown, HTML and JSON Lines."""

from collections.abc import Iterator
from pathlib import Path

import regex
from markdown_it import MarkdownIt
from pydantic import BaseModel, ValidationError
from selectolax.lexbor import LexborHTMLParser, LexborNode

from sayable.delimited import line_error, read_text
from sayable.oov.formats import marks
from sayable.oov.formats.tables import Cell, embedded_pairs, typed_pairs
from sayable.oov.retrieval.search import Passage, Style

_BLANK_LINE = regex.compile(r"\n\s*\n")
_HEADINGS = "h1,h2,h3,h4,h5,h6"
_BLOCKS = f"{_HEADINGS},p,div,li,dt,dd,td,th,pre,blockquote,section,article,figcaption,caption,nav"
_BLOCK_END = "\u2029"
_STYLE_TAGS = {
    Style.EMPHASIS: "em,i,strong,b,dfn",
    Style.LINK: "a",
    Style.CODE: "pre,code,kbd,samp,tt,math",
    Style.HEADING: _HEADINGS,
}

_FRONT_MATTER = regex.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w#\[].*)((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$", regex.M
)
_FRONT_MATTER_KEY = regex.compile(r"""^([\w.-]+) *[:=] *["']?(.*?)["']?[ \t]*$""", regex.M)
# Syntax that site generators add to Markdown, and that a reader of the page never sees.
_GENERATOR_SYNTAX = regex.compile(
    r"""
      \{\{ [^{}]{0,2000} \}\} | \{% [^{}]{0,2000} %\}  # Hugo, Jekyll and mdBook shortcodes
    | \{ :?[ ]? [#.] [^{}\n]{1,200} \}                 # {#anchor}, {.class}
    | \[\^ [^\[\]\s]{1,50} \] (?!:) | (?<=\S[ ]?) \[\^ [^\[\]\s]{1,50} \]  # Footnote references
    | \[! [A-Za-z]{1,20} \]                            # [!NOTE]
    | ^ (?: ::: | !!! ) [: ]* \w*                      # Admonitions
    """,
    regex.VERBOSE | regex.M,
)
_MATH = regex.compile(
    r"\$\$[^$]{1,2000}\$\$|(?<![\w$&&\p{ASCII}])\$(?=\S)[^$\n]{1,200}(?<=\S)\$(?!\d)", regex.V1
)
_FOOTNOTE = regex.compile(r"^\[\^([^\[\]\s]{1,50})\]:", regex.M)
# CommonMark ignores the asterisks in **甲（a）**乙, between punctuation and a letter. A placeholder
# beside the punctuation makes them parse as the author meant.
_PLACEHOLDER = "\ufddf"
_BESIDE_PUNCTUATION = regex.compile(
    r"(?<=[）)”」》。，：！？])(?=\*{1,3}\p{Han})|(?<=\p{Han}\*{1,3})(?=[（(“「《])"
)


class _Record(BaseModel):
    text: str
    title: object = None


def read_plain(path: Path) -> list[Passage]:
    """Return the paragraphs between blank lines, or the pairs of a typed glossary."""
    content = read_text(path)
    return typed_pairs(content.split("\n"), str(path)) or [
        Passage(paragraph, "", str(path)) for paragraph in _BLANK_LINE.split(content)
    ]


def read_html(path: Path) -> Iterator[Passage]:
    """Yield a page's blocks, and the known pairs of its glossary tables."""
    return _blocks(read_text(path), str(path))


def read_markdown(path: Path) -> Iterator[Passage]:
    """Yield a page's blocks, without front matter, shortcodes or anchors."""
    text, title = read_text(path), ""
    front = _FRONT_MATTER.match(text)
    if front and (keys := dict(_FRONT_MATTER_KEY.findall(front[2]))):
        text, title = text[front.end() :], keys.get("title", "")
    text = _FOOTNOTE.sub(r"\n\\[\1\\]", _GENERATOR_SYNTAX.sub("", text))
    text = _MATH.sub(lambda formula: f"`{formula[0]}`", _BESIDE_PUNCTUATION.sub(_PLACEHOLDER, text))
    html = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    return _blocks(html, str(path), title)


def read_json_lines(path: Path) -> Iterator[Passage]:
    """Yield the `text` and `title` of each line."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = _Record.model_validate_json(line)
        except ValidationError as error:
            advice = 'Each line must be a JSON object with a passage in "text".'
            raise line_error(path, number, f"{error.errors()[0]['msg']}. {advice}") from error
        title = record.title if isinstance(record.title, str) else ""
        yield Passage(record.text, title, f"{path}:{number}")


def _blocks(html: str, source: str, title: str = "") -> Iterator[Passage]:
    page = LexborHTMLParser(marks.strip(html))

    def surround(selector: str, before: str, after: str) -> None:
        for node in page.css(selector):
            node.insert_before(before)
            node.insert_after(after)

    heading = page.css_first(f"title,{_HEADINGS}")
    title = title or (heading.text() if heading else "")
    page.strip_tags(["head", "script", "style", "template", "rp", "del", "s", "strike"])
    surround("rt", "（", "）")  # Ruby text is a gloss.
    surround("br", "", " \n")
    surround(_BLOCKS, _BLOCK_END, _BLOCK_END)
    for table in page.css("table:not(:has(table))"):
        yield from embedded_pairs(
            [[*map(_cell, row.css("td,th"))] for row in table.css("tr")], source
        )
    for style, selector in _STYLE_TAGS.items():
        surround(selector, marks.OPEN[style], marks.CLOSE[style])
    yield from (Passage(block, title, source) for block in page.text().split(_BLOCK_END))


def _cell(node: LexborNode) -> Cell:
    spans = (node.attributes.get(name) or "" for name in ("colspan", "rowspan"))
    columns, rows = (int(span) if regex.fullmatch("[1-9][0-9]{0,3}", span) else 1 for span in spans)
    lines = regex.split(f" \n|{_BLOCK_END}", node.text())
    return Cell("\n".join(line.replace("\n", " ") for line in lines), columns, rows)
