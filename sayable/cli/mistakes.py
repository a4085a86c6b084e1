"""The `errors` command."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.cli import options
from sayable.cli.output import AsJson, print_json
from sayable.cli.results import BLIND, DEMO
from sayable.errors import printable

if TYPE_CHECKING:
    from sayable.competition.analysis.audit import LeastSure, RareShapes
    from sayable.competition.analysis.context import InContext
    from sayable.competition.mistakes import Mistake
    from sayable.competition.runs import Run

app = typer.Typer()

_CANDIDATES_SHOWN = 4
_EXAMPLE_WIDTH = 120


@app.command()
def errors(
    run: options.RunName = "latest",
    label: Annotated[
        str | None, typer.Option("--class", metavar="C", help="One class, such as DATE.")
    ] = None,
    fault: Annotated[
        str | None,
        typer.Option(metavar="F", help="One fault: never-offered, outranked or prefiltered."),
    ] = None,
    test: Annotated[
        bool,
        typer.Option(
            "--test",
            help="Audit the test predictions instead: the least confident rows, and the word "
            "shapes that are rare in training.",
        ),
    ] = False,
    top: options.Top = 20,
    blind: options.Blind = False,
    out: options.Out = options.RUNS,
    as_json: AsJson = False,
) -> None:
    """List a run's most frequent out-of-fold errors in context."""
    from sayable.competition.runs import find_run

    if test and fault is not None:
        raise typer.BadParameter("--fault needs labels, so it cannot be combined with --test.")
    found = find_run(out, run)
    if test:
        _print_audit(found, label, top, as_json)
    else:
        _print_mistakes(found, label, fault, top, blind, as_json)
    if found.recipe.demo and not as_json:
        print(DEMO)


def _print_mistakes(
    run: "Run", label: str | None, fault: str | None, top: int, blind: bool, as_json: bool
) -> None:
    from sayable.competition.mistakes import find_mistakes
    from sayable.competition.outcomes import Outcomes

    outcomes = Outcomes.of(run, blind)
    found, fifth = find_mistakes(outcomes, label, top, fault=fault), outcomes.blind_score()
    if as_json:
        about = {"run": run.id, "model": outcomes.model, "demo": run.recipe.demo}
        print_json(about | {"blind": outcomes.blind, "blind_fifth": fifth} | asdict(found))
        return
    for mistake in found.commonest:
        details = filter(None, [mistake.label, mistake.fault, f"sentence {mistake.sentence_id}"])
        heading = f"{mistake.count:,} × {', '.join(details)}"
        _print_entry(heading, mistake, _model_lines(mistake, outcomes.model))
    scope = _scope(label) + (f" with the fault {fault}" if fault else "")
    faults = f" ({_counts(found.faults)})" if found.faults and not fault else ""
    print(f"Errors of {outcomes.model}{scope}: {found.errors:,}{faults}.")
    if len(found.commonest) < found.distinct:
        print(
            f"These are the most frequent {top:,} of {found.distinct:,} groups; --top N lists more."
        )
    if outcomes.blind:
        print(BLIND)
    if fifth:
        print(f"That fifth, in all classes: {fifth['accuracy']:.5f} ({fifth['errors']:,} wrong).")


def _model_lines(mistake: "Mistake", model: str) -> list[tuple[str, str]]:
    lines = [("expected", f"  {mistake.expected}")]
    for name, spoken in reversed(mistake.readings.items()):
        mark = "✓" if spoken == mistake.expected else "✗"
        if name == model and mistake.confidence is not None:
            lines.append((name, f"{mark} {spoken}  ({mistake.confidence:.0%})"))
        else:
            lines.append((name, f"{mark} {spoken}"))
    if mistake.prefiltered:
        lines.append(("prefilter", "  decided this token, so the models did not score it"))
    gates = mistake.change_probabilities.items()
    return lines + [(name, f"  {probability:.0%} that it changes") for name, probability in gates]


def _print_audit(run: "Run", label: str | None, top: int, as_json: bool) -> None:
    from sayable.competition.analysis.audit import find_least_sure, find_rare_shapes

    least_sure, rare = find_least_sure(run, label, top), find_rare_shapes(run, label, top)
    if as_json:
        about = {"run": run.id, "demo": run.recipe.demo}
        print_json(about | asdict(least_sure) | {"rare_shapes": rare and asdict(rare)})
        return
    _print_least_sure(least_sure, label)
    print()
    if rare:
        _print_rare_shapes(rare, label)
    else:
        print(
            "Rare shapes cannot be listed: this run stores no counts of its training tokens, and "
            "its training file has moved or changed. `sayable run` stores them."
        )


def _print_rare_shapes(found: "RareShapes", label: str | None) -> None:
    for shape in found.shapes:
        heading = f"{shape.tokens:,} × shape «{shape.shape}», {shape.training:,} in training"
        print(printable(heading))
        treatment = f"{shape.unchanged:,} unchanged, {shape.prefiltered:,} prefiltered"
        print(f"  {treatment}; {_counts(shape.classes)}")
        for row in shape.examples:
            spoken = "unchanged" if row.spoken == row.written else f"→ {_cut(row.spoken)}"
            source = f"{row.label}, row {row.sentence_id}_{row.token_id}"
            print(printable(f"    {row.count:,} × «{_cut(row.written)}» {spoken}  ({source})"))
        print()
    print(
        f"Test tokens{_scope(label)} whose shape is rare or absent in training: {found.tokens:,}."
    )
    if len(found.shapes) < found.distinct:
        listed = f"{len(found.shapes):,} of {found.distinct:,}"
        print(f"These are the first {listed} shapes; --top N lists more.")


def _print_least_sure(found: "LeastSure", label: str | None) -> None:
    from sayable.competition.analysis.audit import UNSURE

    for row in found.rows:
        candidates = [*row.candidates.items()][:_CANDIDATES_SHOWN]
        lines = [(f"{probability:4.0%}", f" {spoken}") for spoken, probability in candidates]
        _print_entry(f"{row.label}, row {row.sentence_id}_{row.token_id}", row, lines)
    print(
        f"Of {found.tokens:,} test tokens{_scope(label)}, {found.unsure:,} have a confidence below "
        f"{UNSURE}. The probabilities imply {found.expected_errors:,.0f} errors."
    )


def _print_entry(heading: str, token: "InContext", lines: list[tuple[str, str]]) -> None:
    print(heading)
    print("  " + printable(f"{token.left} «{token.written}» {token.right}".strip()))
    width = max(len(title) for title, _ in lines)
    for title, text in lines:
        print(printable(f"    {title:{width}} {text}"))
    print()


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


def _cut(text: str) -> str:
    return text if len(text) <= _EXAMPLE_WIDTH else text[: _EXAMPLE_WIDTH - 1] + "…"


def _scope(label: str | None) -> str:
    return f" in {label.upper()}" if label else ""
