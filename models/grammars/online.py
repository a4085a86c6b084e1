"""More of VERBATIM: marks that come from software and from online writing.

File => Save    File, Save
--help          dash dash help
I <3 tea        I love tea
&amp;           and
"""

import html
import re
from collections.abc import Iterator

from sayable.models.grammars.common.grammar import LIKELY, Parse, piece
from sayable.models.grammars.symbols import typed_symbols
from sayable.models.grammars.verbatim import grammar
from sayable.models.values import PAUSE, AsWritten

STEP = grammar.rule("step")  # File => Save
OPTION = grammar.rule("option", threshold=LIKELY)  # --help
TRADEMARK = grammar.rule("trademark", threshold=LIKELY)
EMOTICON = grammar.rule("emoticon", threshold=LIKELY)
HEART = grammar.rule("heart", threshold=LIKELY)  # I <3 you
ENTITY = grammar.rule("entity", whole=True)  # &amp;

_HEART = r"(?<![0-9])(?<![0-9][ ])</?3+(?![-/%a-z])"
_FACE = piece(r"""
    (?<! [^\s!?.] ) (?<! [0-9][ ] )
    (?: [:;] [-']? [DPpOo03] | = [-']? [)(DP/\]] | >:[()] | [xX]D+      # :P  =)  >:(  xD
      | [>^] [._-]? [<^] | [oO0T] _ [oO0T]                              # ^_^  >.<  o_O
    ) (?! [\w(:] )
""")
_LENNY_FACE = r"\([ ]?\u0361°[^()]{3,8}°[ ]?\)"


@grammar.typed(r"(?<=[A-Za-z][ ])=>(?=[ ][A-Z])", at="=", examples={"File => Save": ","})
def _step(_: re.Match[str]) -> Iterator[Parse]:
    """Pause at an arrow between the items of a menu."""
    yield STEP, PAUSE


@grammar.typed(
    r"(?<=[ (`]) (?: -- (?=[a-z]{2}) | - (?=[A-Za-z]{1,3}(?![A-Za-z'])) )",
    verbose=True,
    at="-",
    examples={"use --help or -h": ("dash dash", "dash")},
)
def _option(match: re.Match[str]) -> Iterator[Parse]:
    """Read the dashes of a command-line option."""
    yield OPTION, ("dash",) * len(match[0])


@grammar.typed(
    r"(?: (?<=[A-Za-z]{2}) | (?<=[A-Za-z]{2}[ ])(?!\(R) ) \( (?: R | TM | tm ) \)",
    verbose=True,
    at=r"\(",
    examples={"Acme(R) glue": ""},
)
def _trademark(_: re.Match[str]) -> Iterator[Parse]:
    """Omit a trademark sign that is typed in letters."""
    yield TRADEMARK, ""


@grammar.typed(
    f"{_HEART}|{_FACE}|{_LENNY_FACE}",
    at="[<=:;>^(]|[xX]D|[oOT]$|9_",
    examples={"thank you <3": "", "see you =)": "", "cute :3": "", "I <3 tea": "love"},
)
def _emoticon(match: re.Match[str]) -> Iterator[Parse]:
    """Omit an emoticon that would be read as letters or mathematics. A heart may be a verb."""
    yield EMOTICON, ""
    if match[0] == "<3":
        yield HEART, "love"


@grammar.typed(
    r"""
    & (?: amp (?: ;amp )* ;?                                            # Perhaps escaped twice
        | (?: nbsp | quot | [lr][ds]quo | [mn]dash | hellip | [lg]t ) ;
        | (?: apos | \#0?39 | \#x27 | \#8217 ) ; [a-z]{0,2} )           # With the s of it&#39;s
    """,
    verbose=True,
    at="&",
    examples={"salt &amp; pepper": "and", "it&#39;s": "'s"},
)
def _entity(match: re.Match[str]) -> Iterator[Parse]:
    """Read an HTML entity that was left in plain text as the character that it stands for."""
    text = html.unescape(match[0])
    yield ENTITY, "and" if text[0] == "&" else AsWritten(text)
    if text in ("<", ">"):
        yield from typed_symbols()[text]
