"""The command that normalizes running text."""

import io
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sayable.cli.output import print_json, print_table
from sayable.cli.standard_input import Lines, StandardInput
from sayable.errors import SayableError
from sayable.text.parallel import map_batches
from sayable.text.records import normalize_record

if TYPE_CHECKING:
    from sayable.text.normalizer import Normalizer
    from sayable.text.sentences import Segment
    from sayable.text.spans import Span

app = typer.Typer()


# Unknown options are allowed so that the text may start with a dash, as in "-5 degrees".
@app.command(context_settings={"ignore_unknown_options": True})
def say(
    text: Annotated[
        str | None, typer.Argument(help="The text itself. For a file, use: < FILE")
    ] = None,
    style: Annotated[
        Literal["natural", "kaggle"], typer.Option(help="As people speak, or as Kaggle's labels.")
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
        Path | None, typer.Option(metavar="FILE", help="A TSV or CSV of words and their readings.")
    ] = None,
    ignore_case: Annotated[
        bool, typer.Option("--ignore-case", help="Match the lexicon in any case.")
    ] = False,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="REGEX", help="Leave what matches alone. May be repeated."),
    ] = None,
    say_as: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KIND=REGEX",
            help="Read what matches as digits, characters, telephone, date:dmy or another kind of "
            "SSML's say-as. May be repeated.",
        ),
    ] = None,
    urls: Annotated[
        Literal["full", "host", "drop"], typer.Option(help="How much of a URL is said.")
    ] = "full",
    markup: Annotated[
        bool, typer.Option("--markup", help="Keep a speech engine's tags in the output.")
    ] = False,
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
    field: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY", help="Normalize this key of JSON Lines. May be repeated."),
    ] = None,
    jobs: Annotated[
        int, typer.Option(min=1, max=256, metavar="N", help="The number of processes.")
    ] = 1,
) -> None:
    """Turn running text into the words that are said."""
    if text and re.fullmatch(r"--?[a-z][-a-z]*(?:=.*)?", text):
        raise typer.BadParameter(f"No such option: {text}")
    if field and (explain or as_json):
        raise typer.BadParameter("--field writes records, so it cannot show spans. Choose one.")
    if field and text is not None and not text.lstrip().startswith("{"):
        raise typer.BadParameter(f"--field reads its records from standard input. Write: < {text}")
    is_one_text = not field and (format != "text" or markup)
    if jobs > 1 and is_one_text:
        raise typer.BadParameter(
            "--jobs cannot split one text with markup. Give plain text, or records with --field."
        )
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
        say_as=dict(map(_pattern_and_kind, say_as or ())),
        urls=urls,
        markup=markup,
        skip=skip or (),
        day_first=day_first or None,
    )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    source = StandardInput(text)
    with source.batches() as batches:
        if field:
            _print_records(normalizer, batches, field, jobs, source)
        elif explain or as_json:
            _print_spans(normalizer, batches, jobs, explain=explain, as_json=as_json)
        elif is_one_text:
            _print_markup(normalizer, batches, by_line=source.is_pipe and format == "text")
        else:
            _print_text(normalizer, batches, jobs, by_line=source.is_pipe)
    if source.errors:
        raise typer.Exit(1)


def _pattern_and_kind(option: str) -> tuple[str, str]:
    kind, _, pattern = option.partition("=")
    if not pattern:
        raise typer.BadParameter(f"--say-as takes KIND=REGEX, such as 'digits=[0-9]+': {option}")
    return pattern, kind


def _print_text(
    normalizer: "Normalizer", batches: Iterator[Lines], jobs: int, *, by_line: bool
) -> None:
    """Print plain text. With `by_line`, each line is answered at once, as a pipe's writer expects.

    Otherwise a sentence may continue on the next line, as in a file with wrapped lines.
    """
    splitter = normalizer.splitter()

    def sentences() -> "Iterator[list[Segment]]":
        for _, lines in batches:
            pieces = lines if by_line else ["".join(lines)]
            yield [found for piece in pieces for found in splitter.split(piece, last=by_line)]
        yield list(splitter.split("", last=True))

    for spoken in map_batches(type(normalizer).say_sentences, normalizer, sentences(), jobs):
        print(spoken, end="", flush=True)


def _print_markup(normalizer: "Normalizer", batches: Iterator[Lines], *, by_line: bool) -> None:
    stream, ending = normalizer.stream(), "\n"
    for _, lines in batches:
        spoken = "".join(map(stream.feed_line, lines)) if by_line else stream.feed("".join(lines))
        ending = spoken[-1:] or ending
        print(spoken, end="", flush=True)
    rest = stream.close()
    # Converting markup can drop the final line break, so restore it. Plain text keeps its own.
    print(rest, end="\n" if (rest[-1:] or ending) != "\n" and normalizer.format != "text" else "")


def _print_records(
    normalizer: "Normalizer",
    batches: Iterator[Lines],
    fields: list[str],
    jobs: int,
    source: StandardInput,
) -> None:
    for records, errors in map_batches(partial(_records, fields=fields), normalizer, batches, jobs):
        print(records, end="", flush=True)
        for error in errors:
            source.report(error)


def _records(normalizer: "Normalizer", batch: Lines, fields: list[str]) -> tuple[str, list[str]]:
    """Return a batch's records, and a message for each that had to be left as it was."""
    records, errors = list(batch.lines), []
    for index, line in enumerate(batch.lines):
        try:
            records[index] = normalize_record(line, fields, normalizer) if line.strip() else line
        except SayableError as error:
            errors.append(f"line {batch.first + index} is written unchanged: {error}.")
    return "".join(records), errors


def _print_spans(
    normalizer: "Normalizer", batches: Iterator[Lines], jobs: int, *, explain: bool, as_json: bool
) -> None:
    """Print the spans of each line, or of the whole input if it is not plain text."""
    if normalizer.format != "text":
        batches = iter([Lines(1, ["".join(line for _, lines in batches for line in lines)])])
    for read in map_batches(partial(_spans, explain=explain), normalizer, batches, jobs):
        for written, spoken, spans in read:
            if as_json:
                found = [asdict(s) | {"kind": s.kind, "confidence": s.confidence} for s in spans]
                print_json({"written": written, "spoken": spoken, "spans": found})
            else:
                print(spoken)
                _print_reasons([span for span in spans if span.kind != "MARKUP"])
        sys.stdout.flush()


def _spans(
    normalizer: "Normalizer", batch: Lines, explain: bool
) -> "list[tuple[str, str, list[Span]]]":
    read = []
    for line in batch.lines:
        written, stream = line.removesuffix("\n").removesuffix("\r"), normalizer.stream()
        read.append((written, stream.close(written), stream.spans(explain=explain)))
    return read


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
