"""The parser of inline Markdown, with rules for the syntax that CommonMark lacks."""

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sayable.text.markup.events import TAG
from sayable.text.markup.markdown.chunks import LONGEST, RAW_ELEMENTS
from sayable.text.typography import FORMULA

_ANY = f".{{0,{LONGEST}}}"
_FORMULA = re.compile(
    rf"\\\[(?P<square>{_ANY}?)\\\]|\\\((?P<round>{_ANY}?)\\\)|\$\$(?P<double>.{_ANY}?)\$\$"
    rf"|(?P<environment>\\begin\{{[a-z*]+\}}{_ANY}\\end\{{[a-z*]+\}})|{FORMULA}"
    r"|(?P<bare>\\(?:boxed|d?frac|sqrt|text)(?:\{(?:[^{}]|\{[^{}]*\})*\})+)",
    re.DOTALL,
)
TIMES = re.compile(
    r"(?<=[0-9)])\\?\*(?=[0-9(])|(?<=\b[a-zA-Z])\*(?=[0-9(]|[a-zA-Z]\b)"
    r"|(?<=[0-9])\*\*?(?=[0-9]|[a-z]\b)|(?<=[a-zA-Z)])\*\*(?=[0-9]+(?![\w*]| \w))"
)
_TAGS = re.compile(
    rf"<(?P<name>{'|'.join(RAW_ELEMENTS)})\b(?:[^<>]*[^<>/])?>{_ANY}?</(?P=name)>|{TAG}",
    re.DOTALL | re.IGNORECASE,
)
# [text][label], but not a[i][j] or two citations.
_REFERENCE = re.compile(
    r"""(?<![\w\]]) !? \[ (?! [0-9]+\] | \^ | \w\]\[[a-z]\] )
    (?P<text> (?: [^][`<\\] | \\. | `[^`]*` | <[^<>]*> | (?<=!)\[[^][]*\] ){1,500}+ ) \]
    \[ (?!\^) (?P<label> (?: [^][\\] | \\. ){0,100}+ ) \] (?!\()""",
    re.VERBOSE,
)
_NUMBERED_LINK = re.compile(r"(?P<text>\[[0-9]{1,3}\])\(https?://[^()\s]*\)")  # A citation.
# Kokoro's syntax for a pronunciation, a stress level or a number's reading. A pronunciation must
# have a phonetic symbol, because [text](/docs/) is a link.
PRONUNCIATION = re.compile(
    r"\[[^][]{1,100}\]\((?:/(?![ -.0-~]*/)[^/()\n]+/|[-+][0-9.]+|#[a-z&]+#)\)"
)

_HIGHLIGHT = re.compile(r"(?<![\w=)\]])==(?P<text>[^\s=][^=]{0,500}+)(?<!\s)==(?!=)")
_CONTROL = re.compile(r"<\|[\w-]{1,40}\|>|<#[0-9.]{1,6}#>")  # A special token; MiniMax's pause.

# The added rules, by the characters that they can start with.
_RULES = {
    **dict.fromkeys("$\\", (("formula", _FORMULA),)),
    **dict.fromkeys("[!", (("reference", _REFERENCE), ("citation", _NUMBERED_LINK))),
    "<": (("tags", _TAGS), ("control", _CONTROL)),
    "=": (("highlight", _HIGHLIGHT),),
}


def parse(text: str, keep: Sequence[re.Pattern[str]] = ()) -> list[Token]:
    """Parse inline Markdown. A token of the added rules has its match in `meta`.

    Args:
        text: The Markdown.
        keep: Patterns for markup that becomes a "kept" token instead of being parsed.
    """
    return _parser().parseInline(text, {"keep": keep})[0].children or []


def _added_rules(state: StateInline, silent: bool) -> bool:
    if not (found := _match(state)):
        return False
    kind, match = found
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = match[0], {"match": match}
    state.pos = match.end()
    return True


def _match(state: StateInline) -> tuple[str, re.Match[str]] | None:
    text, at = state.src, state.pos
    for pattern in state.env["keep"] if text[at] in "<[{:" else ():
        if (match := pattern.match(text, at, state.posMax)) and match[0]:
            return "kept", match
    for kind, pattern in _RULES.get(text[at], ()):
        if match := pattern.match(text, at, state.posMax):
            return kind, match
    match = TIMES.match(text, at, state.posMax)
    return ("operator", match) if match and not _is_emphasis(match) else None


def _is_emphasis(stars: re.Match[str]) -> bool:
    """Tell whether asterisks between two operands belong to an emphasized one, as in **5**10."""
    text, (start, end), marks = stars.string, stars.span(), re.escape(stars[0])
    opened = re.compile(rf"(?<![\w*)]){marks}[^\s*][^*]{{0,60}}\Z")
    closed = re.compile(rf"[\w.,]{{1,30}}{marks}(?![\w*(])")
    return bool(opened.search(text, max(start - 64, 0), start) or closed.match(text, end))


class _Parser(MarkdownIt):
    """Accepts every link as it is typed. No target is ever opened or spoken."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark").enable("strikethrough").disable("text_join")
    parser.inline.ruler.before("escape", "added", _added_rules)
    parser.parseInline("*", {"keep": ()})  # It compiles its rules on first use: not in two threads.
    return parser
