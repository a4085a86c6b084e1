"""Commands that compare runs, list their errors and rewrite their reports."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.cli.options import RUNS, Blind, Out
from sayable.cli.output import AsJson, print_json, print_table, printable

if TYPE_CHECKING:
    from sayable.competition.comparison import Comparison, Difference
    from sayable.competition.mistakes import Mistake

app = typer.Typer()

RunName = Annotated[str, typer.Argument(metavar="RUN", help="A run's id or folder.")]
Top = Annotated[int, typer.Option(min=0, metavar="N", help="How many of the commonest to list.")]

_DEMO = "This is a DEMO on generated sentences. Its scores mean nothing."
_BLIND = "The errors of every fifth sentence are hidden."


@app.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="FIRST", help="The run before the change.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="The run after it.")],
    top: Top = 10,
    blind: Blind = False,
    out: Out = RUNS,
    as_json: AsJson = False,
) -> None:
    """Show what the second run fixed and broke, and whether that is significant."""
    from sayable.competition.comparison import compare_runs
    from sayable.competition.runs import find_run

    found = compare_runs(find_run(out, first), find_run(out, second), blind=blind, top=top)
    if as_json:
        print_json(asdict(found))
    else:
        _print_changes(found)
        _print_verdict(found)


@app.command()
def errors(
    run: RunName,
    label: Annotated[
        str | None, typer.Option("--class", metavar="C", help="One class, such as DATE.")
    ] = None,
    top: Top = 20,
    blind: Blind = False,
    out: Out = RUNS,
    as_json: AsJson = False,
) -> None:
    """List a run's commonest out-of-fold errors in context."""
    from sayable.competition.mistakes import find_mistakes
    from sayable.competition.outcomes import Outcomes
    from sayable.competition.runs import find_run

    outcomes = Outcomes.of(find_run(out, run), blind)
    found, fifth = find_mistakes(outcomes, label, top), outcomes.blind_score()
    demo = outcomes.run.recipe.demo
    if as_json:
        about = {"run": outcomes.run.id, "model": outcomes.model, "demo": demo}
        print_json(about | {"blind": outcomes.blind, "blind_fifth": fifth} | asdict(found))
        return
    for mistake in found.commonest:
        _print_mistake(mistake, outcomes.model)
    faults = ", ".join(f"{count:,} {fault}" for fault, count in found.faults.items())
    scope = f" in {label.upper()}" if label else ""
    print(
        f"Errors of {outcomes.model}{scope}: {found.errors:,}"
        + (f" ({faults})." if faults else ".")
    )
    if len(found.commonest) < found.distinct:
        print(f"These are the commonest {top:,} of {found.distinct:,} kinds; --top N lists more.")
    if outcomes.blind:
        print(_BLIND)
    if fifth:
        print(f"That fifth, in all classes: {fifth['accuracy']:.5f} ({fifth['errors']:,} wrong).")
    if demo:
        print(_DEMO)


@app.command()
def report(run: RunName, blind: Blind = False, out: Out = RUNS) -> None:
    """Write a run's report.html again, with the leaderboard scores stored since."""
    from sayable.competition.report import write_report
    from sayable.competition.runs import find_run

    found = find_run(out, run)
    write_report(found, blind=blind)
    print(found.report)


def _print_mistake(mistake: "Mistake", model: str) -> None:
    about = filter(None, [mistake.label, mistake.fault, f"sentence {mistake.sentence_id}"])
    print(f"{mistake.count:,} × {', '.join(about)}")
    print("  " + printable(f"{mistake.left} «{mistake.written}» {mistake.right}".strip()))
    lines = [("expected", f"  {mistake.expected}")]
    for name, spoken in reversed(mistake.readings.items()):
        mark = "✓" if spoken == mistake.expected else "✗"
        sure = name == model and mistake.confidence is not None
        lines.append((name, f"{mark} {spoken}" + (f"  ({mistake.confidence:.0%})" if sure else "")))
    lines += [(name, f"  {chance:.0%} that it changes") for name, chance in mistake.chances.items()]
    width = max(len(name) for name, _ in lines)
    for name, opinion in lines:
        print(printable(f"    {name:{width}} {opinion}"))
    print()


def _print_changes(found: "Comparison") -> None:
    for title, changes in {"Fixed": found.fixed, "Broken": found.broken}.items():
        if changes:
            rows = [[c.label, c.written, c.expected, c.wrong, f"{c.count:,}"] for c in changes]
            header = ["class", "token", "expected", "wrong reading", "times"]
            print_table(header, rows, title=f"{title} most often", left=4)
    parts = found.classes | ({"blind fifth": found.blind_fifth} if found.blind_fifth else {})
    print_table(
        ["class", "tokens", "first", "second", "fixed", "broken", "net", "p"],
        [_row(name, part) for name, part in (parts | {"all": found.overall}).items()],
        title="Accuracy, and tokens fixed and broken",
    )


def _row(name: str, part: "Difference") -> list[str]:
    accuracies = (f"{part.first_accuracy:.5f}", f"{part.second_accuracy:.5f}")
    counts = (f"{part.fixed:,}", f"{part.broken:,}", f"{part.fixed - part.broken:+,}")
    return [name, f"{part.tokens:,}", *accuracies, *counts, f"{part.p_value:.2g}"]


def _print_verdict(found: "Comparison") -> None:
    first, second, overall = found.first, found.second, found.overall
    print(f"First: {first.run} ({first.model}). Second: {second.run} ({second.model}).")
    if found.sentences < max(first.sentences, second.sentences):
        print(
            f"Only the {found.sentences:,} sentences that both hold are compared "
            f"(the first has {first.sentences:,} and the second {second.sentences:,})."
        )
    if found.blind:
        print(f"{_BLIND} They count in the last rows, and in no class.")
    if first.demo or second.demo:
        print(_DEMO)
    verdict = "The difference is not significant"
    if overall.significant:
        direction = "better" if overall.better > overall.worse else "worse"
        verdict = f"The second run is significantly {direction}"
    print(
        f"{verdict}. Sentences: {overall.better:,} better, {overall.worse:,} worse "
        f"(sign test, p = {overall.p_value:.2g})."
    )
