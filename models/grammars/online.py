"""More of VERBATIM: marks that come from software and from online writing.

File => Save    File, Save
--help          dash dash help
I <3 tea        I love tea
&amp;           and
$ make all      make all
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
MARGIN = grammar.rule("margin", threshold=LIKELY)  # $ make all
JUMBLE = grammar.rule("jumble", whole=True)  # #$%@
STYLIZED = grammar.rule("stylized", threshold=LIKELY)  # Ke$ha
MONEY = grammar.rule("money", threshold=LIKELY)  # I need more $

# After a single digit or a colon, as in "2 <3" or "Target: <3", it is a comparison.
_HEART = r"(?:(?<![0-9])(?<!\b[0-9][ ])(?<!:[ ])|(?<=<3)|(?<=<3[ ]))</?3+(?![-/%a-z])"
_FACE = piece(r"""
    (?<! [^\s!?.] ) (?<! [0-9][ ] )
    (?: [:;] [-']? [DPpOo03$@] | = [-']? [)(DP/\]] | >:[()] | [xX]D+   # :P  =)  >:(  xD
      | [>^] [._-]? [<^] | [oO0T] _ [oO0T] | [8B] [-^] \)               # ^_^  >.<  o_O  8-)
    ) (?! [\w(:] )
""")
_ACCENTED = r"&(?:[A-Za-z](?:acute|grave|uml|circ|tilde|cedil|ring|slash)|szlig|#2[0-5][0-9]);"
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
    at="[<=:;>^(]|[xX]D|[BoOT]$|9[-^_]",
    examples={"thank you <3": "", "see you =)": "", "cute :3": "", "I <3 tea": "love"},
)
def _emoticon(match: re.Match[str]) -> Iterator[Parse]:
    """Omit an emoticon that would be read as letters or mathematics. A heart may be a verb."""
    yield EMOTICON, ""
    if match[0] == "<3":
        yield HEART, "love"


@grammar.typed(
    r"(?: \A | (?<= \A [>|][ ] ) ) [$%=] (?= [ ] [A-Za-z.\"] )",
    verbose=True,
    at="[$%=]",
    examples={"$ make all": "", "% I agree.": ""},
)
def _margin(_: re.Match[str]) -> Iterator[Parse]:
    """Omit a shell's prompt, or the mark before a quoted line."""
    yield MARGIN, ""


@grammar.typed(
    r"(?<![#$%&@^])[#$%&@^][#$%&@^*!]{2,80}(?<!!)(?![0-9])",
    at="[#$%&@^]",
    examples={"Oh #$%@!": "", "%%%% Notes": ""},
)
def _jumble(match: re.Match[str]) -> Iterator[Parse]:
    """Omit symbols that stand for a swear word, or that draw a line."""
    if len(symbols := set(match[0])) >= 3 or symbols <= set("%&@"):
        yield JUMBLE, ""


@grammar.typed(
    r"(?<![\w$])(?:[A-Za-z]{1,12}[a-z]\$[a-z]{2,12}|[A-Za-z]{0,12}[a-z]\$\$[a-z]{0,8}|A\$AP)",
    near=r"\$(?<=[A-Za-z]\$)[$a-zA]",
    examples={"Ke$ha": "Kesha"},
)
def _stylized(match: re.Match[str]) -> Iterator[Parse]:
    """Read a dollar sign inside a word as the letter s."""
    yield STYLIZED, match[0].replace("$", "S" if match[0].isupper() else "s")


@grammar.typed(
    r"(?<=[A-Za-z][ ])(?:\$|£{1,5})(?![$£\w]|[ ]?\.?[0-9])", at="[$£]", examples={"more $": "money"}
)
def _money(_: re.Match[str]) -> Iterator[Parse]:
    """Read a currency sign that is used as a noun."""
    yield MONEY, "money"


@grammar.typed(
    r"""
    & (?: amp (?: ;amp )* ;? | nbsp ;?                                  # Perhaps escaped twice
        | (?: apos | rsquo | \#0?39 | \#x27 | \#8217 ) ; [a-z]{0,2}     # With the s of it&#39;s
        | (?: [a-z]{2,6} | \#[0-9]{2,6} | \#x[0-9A-Fa-f]{2,5} ) ; )
    | (?<=[ ]) \#39; [a-z]{0,2}                                         # It has lost its &.
    """,
    verbose=True,
    at="[&#]",
    examples={"salt &amp; pepper": "and", "it&#39;s": "'s", "90&deg;": "degrees"},
)
@grammar.typed(
    rf"(?<![\w;])[A-Za-z]{{0,30}}+(?:{_ACCENTED}[A-Za-z]{{0,30}}+){{1,4}}",
    near=_ACCENTED,
    examples={"Jos&eacute;": "José"},
)
def _entity(match: re.Match[str]) -> Iterator[Parse]:
    """Read an HTML entity that was left in plain text as the character that it stands for."""
    text = html.unescape(f"&{match[0]}" if match[0][0] == "#" else match[0])
    if text[:1] in ("", "$", "£", "€") or text[-1] == ";":  # Not an entity, or not readable.
        return
    names = [name for rule, name in typed_symbols().get(text[0], ()) if rule.required]
    yield ENTITY, names[0] if names else AsWritten(text)
    if text in ("<", ">"):
        yield from typed_symbols()[text]
