"""The command that says running text."""

import codecs
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sayable.cli.output import print_json, print_table
from sayable.errors import SayableError

if TYPE_CHECKING:
    from sayable.text.normalizer import Normalizer
    from sayable.text.spans import Span

app = typer.Typer()

_CHUNK = 1 << 16


# A text may start with a minus or a dash.
@app.command(context_settings={"ignore_unknown_options": True})
def say(
    text: Annotated[str | None, typer.Argument(help="Without it, standard input.")] = None,
    style: Annotated[
        Literal["natural", "kaggle"], typer.Option(help="As people speak, or as the labels.")
    ] = "natural",
    format: Annotated[
        Literal["text", "markdown", "html", "ssml"], typer.Option(help="What the input is.")
    ] = "text",
    locale: Annotated[
        Literal["en-US", "en-GB"], typer.Option(help="American or British readings.")
    ] = "en-US",
    letters: Annotated[
        Literal["dotted", "spaced", "typed"], typer.Option(help="A.P.I, A P I or API.")
    ] = "dotted",
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="Your own model.")] = None,
    plugin: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Run this Python file first. May be repeated."),
    ] = None,
    lexicon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own readings: written, a tab, spoken.")
    ] = None,
    ignore_case: Annotated[
        bool, typer.Option("--ignore-case", help="Match the lexicon in any case.")
    ] = False,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="REGEX", help="Leave what matches alone. May be repeated."),
    ] = None,
    markup: Annotated[bool, typer.Option("--markup", help="Leave tags and code alone.")] = False,
    skip: Annotated[
        list[str] | None,
        typer.Option(metavar="CLASS", help="Leave a class, such as DATE, alone. May be repeated."),
    ] = None,
    day_first: Annotated[bool, typer.Option("--day-first", help="Read 3/4 as 3 April.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the candidates, and why one won.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each line with its spans, as JSON.")
    ] = False,
) -> None:
    """Turn running text into the words that are said."""
    if text and re.fullmatch(r"--?[a-z][-a-z]*(?:=.*)?", text):
        raise typer.BadParameter(f"No such option: {text}")
    from sayable.runtime.plugins import load_plugin
    from sayable.text.normalizer import Normalizer

    for path in plugin or ():
        load_plugin(path)
    entries = {}
    if lexicon:
        from sayable.text.lexicon import read_lexicon

        entries = read_lexicon(lexicon)
    normalizer = Normalizer(
        model,
        style=style,
        format=format,
        locale=locale,
        letters=letters,
        lexicon=entries,
        ignore_case=ignore_case,
        keep=keep or (),
        markup=markup,
        skip=skip or (),
        day_first=day_first or None,
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    if text is None and sys.stdin is None:
        raise SayableError("Standard input is closed. Give the text as an argument.")
    bad_lines: list[int] = []
    lines = _lines(bad_lines) if text is None else iter([[f"{text}\n"]])
    if explain or as_json:
        _print_spans(normalizer, lines, explain=explain, as_json=as_json)
    else:
        # Whoever writes to a pipe waits for each line's answer. A file's lines may be wrapped.
        is_whole = text is not None or stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
        _print_speech(normalizer, lines, by_line=not is_whole and format == "text")
    if bad_lines:
        raise typer.Exit(1)


def _lines(bad_lines: list[int]) -> Iterator[list[str]]:
    """Yield the whole lines of standard input, as many at a time as have arrived."""
    number, pending = 0, bytearray()
    while True:
        arrived = os.read(sys.stdin.fileno(), _CHUNK)
        pending += arrived
        end = pending.rfind(b"\n", len(pending) - len(arrived)) + 1 if arrived else len(pending)
        whole = pending[:end] if number else pending[:end].removeprefix(codecs.BOM_UTF8)
        del pending[:end]
        if not number and whole.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise SayableError("Standard input is not UTF-8 but UTF-16. Convert it, as with iconv.")
        lines = [line.decode(errors="replace") for line in io.BytesIO(whole)]
        for number, line in enumerate(lines, number + 1):  # noqa: B020
            if "\ufffd" in line and line.encode() not in whole:
                bad_lines.append(number)
                print(
                    f"error: line {number} is not UTF-8; \ufffd marks what was lost.",
                    file=sys.stderr,
                )
        yield lines
        if not arrived:
            return


def _print_speech(normalizer: "Normalizer", batches: Iterator[list[str]], *, by_line: bool) -> None:
    stream, is_open = normalizer.stream(), False
    for lines in batches:
        said = map(stream.close, lines) if by_line else stream.feed("".join(lines))
        spoken = "".join(said)
        is_open = not spoken.endswith("\n") if spoken else is_open
        print(spoken, end="", flush=True)
    rest = stream.close()
    is_open = not rest.endswith("\n") if rest else is_open
    # Plain text keeps its own line ends. Markup's last one may have been dropped with a tag.
    print(rest, end="\n" if is_open and normalizer.format != "text" else "")


def _print_spans(
    normalizer: "Normalizer", batches: Iterator[list[str]], *, explain: bool, as_json: bool
) -> None:
    """Print the spans of each line, or of the whole input if it is markup."""
    if normalizer.format != "text":
        batches = iter([["".join(line for lines in batches for line in lines)]])
    for lines in batches:
        for line in lines:
            written, stream = line.removesuffix("\n").removesuffix("\r"), normalizer.stream()
            spoken, spans = stream.close(written), stream.spans(explain=explain)
            if as_json:
                found = [asdict(s) | {"kind": s.kind, "confidence": s.confidence} for s in spans]
                print_json({"written": written, "spoken": spoken, "spans": found})
            else:
                print(spoken)
                _print_reasons([span for span in spans if span.kind != "MARKUP"])
        sys.stdout.flush()


def _print_reasons(spans: "list[Span]") -> None:
    rows = [
        ("", other.spoken, other.kind, f"{other.confidence:.1%}", "")
        if rank
        else (span.written, other.spoken, other.kind, f"{other.confidence:.1%}", span.reason)
        for span in spans
        for rank, other in enumerate(span.alternatives)
        if not rank or other.confidence >= 0.0005
    ]
    if rows:
        print_table(("Written", "Candidate", "Class", "Confidence", "Why"), rows, left=5)
