"""The `compare` command, and the comparison that `tune` prints."""

import json
import shlex
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.cli import options
from sayable.cli.output import AsJson, print_json, print_table
from sayable.cli.results import BLIND, DEMO, titled
from sayable.errors import SayableError
from sayable.runtime.plugins import loaded
from sayable.shell import program

if TYPE_CHECKING:
    from sayable.competition.analysis.disagreement import Disagreements
    from sayable.competition.comparison import Comparison, Difference
    from sayable.competition.runs.summary import RecipeDifference
    from sayable.competition.training.tuning import Tuned

app = typer.Typer()

_FILES_SHOWN = 12


@app.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="FIRST", help="A run, or a submission file.")],
    second: Annotated[str, typer.Argument(metavar="SECOND", help="Another.")] = "latest",
    test: Annotated[
        bool, typer.Option("--test", help="Compare the submissions, even if both runs have folds.")
    ] = False,
    top: options.Top = 10,
    blind: options.Blind = False,
    out: options.Out = options.RUNS,
    as_json: AsJson = False,
) -> None:
    """Compare two runs or submissions.

    Shows what differed, what the second fixed and broke, and whether that is significant.
    """
    from sayable.competition.analysis.disagreement import compare_submissions
    from sayable.competition.comparison import compare_runs
    from sayable.competition.runs import Run
    from sayable.competition.runs.summary import recipe_differences

    sides = [options.find_run_or_file(out, name) for name in (first, second)]
    if second == "latest" and sides[0] == sides[1]:
        raise SayableError(f'"{first}" is the latest run. Name the earlier one first.')
    runs = [side for side in sides if isinstance(side, Run)]
    if not test and sum(run.out_of_fold.exists() for run in runs) == 2:
        found = compare_runs(*runs, blind=blind, top=top)
        if as_json:
            print_json(asdict(found))
            return
        _print_recipes(found.recipes)
        _print_changes(found)
        _print_verdict(found)
        return
    disagreements = compare_submissions(*sides, top=top)
    recipes = recipe_differences(*runs) if len(runs) == 2 else []
    if as_json:
        print_json({"recipes": list(map(asdict, recipes))} | asdict(disagreements))
    else:
        _print_recipes(recipes)
        _print_disagreements(disagreements)


def print_tuned(tuned: "Tuned", as_json: bool) -> None:
    """Print the best trials, and the winner against the starting settings on held-out sentences."""
    held_out = tuned.held_out
    if as_json:
        trials = {"trials": list(map(asdict, tuned.trials)), "best": asdict(tuned.best)}
        print_json(
            {
                "config": str(tuned.config),
                "improved": tuned.improved,
                **trials,
                "held_out": asdict(held_out),
            }
        )
        return
    names = list(tuned.trials[-1].values)
    best = sorted(range(len(tuned.trials)), key=lambda number: tuned.trials[number].log_loss)[:5]
    rows = []
    for number in dict.fromkeys([*best, 0]):
        trial = tuned.trials[number]
        values = (_value(trial.rounded().get(name)) for name in names)
        rows.append([str(number or "start"), f"{trial.log_loss:.6f}", *values])
    print_table(["trial", "log loss", *names], rows, title="The best trials, in the search's folds")
    print(f"On {held_out.sentences:,} sentences that the search never saw:")
    _print_verdict(held_out, ("Start", "Winner"))
    if tuned.improved:
        plugins = (f" --plugin {shlex.quote(str(plugin.path))}" for plugin in loaded())
        flags = f"--config {shlex.quote(str(tuned.config))}{''.join(plugins)}"
        print(f"To use it: {program('sayable')} run {flags}")
    else:
        cause = "The winner is no better here" if tuned.best.values else "No trial beat the start"
        print(f"{cause}, so keep the starting settings. {tuned.config} holds those.")


def _print_recipes(differences: list["RecipeDifference"]) -> None:
    files = [d.name for d in differences if d.part == "code" and d.name != "commit"]
    rows = [[d.name, _value(d.first), _value(d.second)] for d in differences if d.name not in files]
    if rows:
        print_table(["", "first", "second"], rows, title="What differed", left=3)
    if files:
        more = f" and {len(files) - _FILES_SHOWN} more" * (len(files) > _FILES_SHOWN)
        print(f"Source files that differed: {', '.join(files[:_FILES_SHOWN])}{more}\n")


def _value(value: object) -> str:
    if value is None:
        return "-"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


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
    if found.blind:
        print(f"{BLIND} They count in the last rows, and in no class.")


def _row(name: str, part: "Difference") -> list[str]:
    accuracies = (f"{part.first_accuracy:.5f}", f"{part.second_accuracy:.5f}")
    counts = (f"{part.fixed:,}", f"{part.broken:,}", f"{part.fixed - part.broken:+,}")
    return [name, f"{part.tokens:,}", *accuracies, *counts, f"{part.p_value:.2g}"]


def _print_verdict(found: "Comparison", titles: tuple[str, str] = ("First", "Second")) -> None:
    first, second, overall = found.first, found.second, found.overall
    same_sentences = found.sentences == max(first.sentences, second.sentences)
    accuracies = overall.first_accuracy, overall.second_accuracy
    for title, side, accuracy in zip(titles, (first, second), accuracies, strict=True):
        loss = f", log loss {side.log_loss:.6f}" if same_sentences and side.log_loss else ""
        print(f"{title}: {titled(side.run, side.name)}, {side.model}: {accuracy:.5f}{loss}.")
    if not same_sentences:
        print(
            f"Only the {found.sentences:,} sentences that both hold are compared "
            f"(the first has {first.sentences:,} and the second {second.sentences:,})."
        )
    if first.demo or second.demo:
        print(DEMO)
    verdict = "The difference is not significant"
    if overall.significant:
        direction = "better" if overall.better > overall.worse else "worse"
        verdict = f"The second run is significantly {direction}"
    print(
        f"{verdict}. Sentences: {overall.better:,} better, {overall.worse:,} worse "
        f"(sign test, p = {overall.p_value:.2g})."
    )


def _print_disagreements(found: "Disagreements") -> None:
    if found.commonest:
        rows = [
            [d.id, d.label or "", d.written or "", d.first, d.second, f"{d.count:,}"]
            for d in found.commonest
        ]
        header = ["id", "class", "token", "first", "second", "times"]
        print_table(header, rows, title="The commonest disagreements", left=5)
    if found.classes:
        print("By predicted class:", ", ".join(f"{c} {n:,}" for c, n in found.classes.items()))
    print(
        f"The submissions differ in {found.different:,} of {found.tokens:,} rows, so their "
        f"accuracies on the whole file differ by {found.different / found.tokens:.5f} at most."
    )
