"""The command that adapts or trains a model for running text."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sayable.cli.options import Extra, Plugins
from sayable.errors import SayableError
from sayable.progress import log

if TYPE_CHECKING:
    from sayable.text.training.examples import Example

app = typer.Typer()


@app.command()
def train_speech(
    model: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[CORPUS]", help="Labelled tokens: Kaggle's CSV or Google's TSV."),
    ] = None,
    sentences: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own sentences, labelled as in {5→five}."),
    ] = None,
    extra: Extra = None,
    plugin: Plugins = None,
    raw: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The real sentences that sayable has labels for."),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Train from scratch, with this Hugging Face encoder."),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The batches that --encoder trains on.")
    ] = None,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Leave out every fifth sentence of the corpus.")
    ] = False,
) -> None:
    """Adapt the shipped model for `say` to your sentences, or train one from scratch."""
    from sayable.models.spans.ranker import SpanRanker
    from sayable.runtime import storage
    from sayable.text.normalizer import SHIPPED_MODEL
    from sayable.text.training import adaptation, examples

    if not (sentences or file or encoder):
        raise SayableError("There is nothing to learn from. Pass --sentences FILE.")
    if file and _has_labels(file):
        raise SayableError(f"{file} holds labelled sentences, so pass it after --sentences.")
    if encoder and not find_spec("onnx"):
        raise SayableError('--encoder needs more libraries. In a clone: pip install ".[encoder]"')
    storage.check_replaceable(model, "model")
    if (model / "model.json").exists():
        storage.check_model_type(model, "speech")
    lines = {path: examples.read_lines(path) for path in sentences or ()}
    own = [examples.from_labelled(line) for found in lines.values() for line in found.values()]
    real = examples.real(raw) if raw else []
    corpus = _read_corpus(file, extra or [], hold_out)
    if encoder:
        from sayable.text.training import scratch

        os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
        os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # Faster, but off by default on AMD.
        ranker = scratch.train(encoder, real, corpus, steps)
        ranker = adaptation.adapt(ranker, own)
    else:
        ranker = adaptation.adapt(SpanRanker.load(SHIPPED_MODEL), own, [*real, *corpus])
    ranker.save(model)
    _report_misread(model, lines)
    print(f"Saved the model. Try it: sayable say --model {model} 'It costs $5.'")


def _has_labels(file: Path) -> bool:
    from sayable.text.training.alignment import parse

    if not file.is_file():
        return False
    with file.open(encoding="utf-8", errors="ignore") as text:
        return bool(parse(text.read(1000))[1])


def _read_corpus(file: Path | None, extra: list[Path], hold_out: bool) -> list["Example"]:
    if not (paths := [file, *extra] if file else extra):
        return []
    from sayable.competition.analysis.metrics import is_blind
    from sayable.competition.files import read_labelled
    from sayable.text.training import examples

    first, *others = map(read_labelled, paths)
    is_held = is_blind(first) & hold_out
    return list(examples.from_frames([first[~is_held], *others], without=first[is_held]))


def _report_misread(model: Path, lines: dict[Path, dict[int, str]]) -> None:
    """Read the user's sentences with the new model, and name each one that is still wrong."""
    from sayable.text.normalizer import Normalizer
    from sayable.text.training.alignment import MISSED, parse, says_labels
    from sayable.text.training.examples import from_labelled

    say = Normalizer(model, letters="spaced")
    for path, found in lines.items():
        wrong = 0
        for number, line in found.items():
            text = parse(line)[0]
            if says_labels(line, spoken := say(text)):
                continue
            wrong += 1
            missed = [text[a:b] for a, b, rule in from_labelled(line).steps if rule == MISSED]
            advice = (
                f'No rule reads "{missed[0]}" as labelled. Label it, or use --lexicon or --say-as.'
                if missed
                else "Add more sentences like it, or use --say-as."
            )
            log.warning('warning: %s, line %d, is read as "%s" %s', path, number, spoken, advice)
        print(f"{len(found) - wrong} of the {len(found)} sentences in {path} are read as labelled.")
