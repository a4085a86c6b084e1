"""The command that trains a model for running text."""

from pathlib import Path
from typing import Annotated

import typer

from sayable.cli.options import Extra, Labelled

app = typer.Typer()


@app.command()
def train_speech(
    file: Labelled,
    model: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")],
    extra: Extra = None,
    sentences: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Your own sentences, labelled as in {5→five}."),
    ] = None,
    raw: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The real sentences that sayable has labels for."),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Cluster words anew, with this Hugging Face encoder."),
    ] = None,
    hold_out: Annotated[
        bool, typer.Option("--hold-out", help="Leave out every fifth sentence, to measure on.")
    ] = False,
) -> None:
    """Train a model for `say`, on a corpus and on sentences of chat, news and books."""
    from sayable.competition.analysis.metrics import is_blind
    from sayable.competition.files import read_labelled
    from sayable.models.spans import word_classes
    from sayable.models.spans.ranker import SpanRanker
    from sayable.runtime import storage
    from sayable.text.normalizer import SHIPPED_MODEL
    from sayable.text.training import examples, train

    storage.check_replaceable(model, "model")
    labelled = [example for path in sentences or () for example in examples.from_file(path)]
    labelled += examples.real(raw) if raw else ()
    frame = read_labelled(file)
    is_held = is_blind(frame) & hold_out
    frames = [frame[~is_held], *map(read_labelled, extra or ())]
    labelled += *examples.own(), *examples.from_frames(frames, without=frame[is_held])
    shipped = None if encoder else SpanRanker.load(SHIPPED_MODEL)
    meanings = shipped.word_classes if shipped else word_classes.distil(str(encoder))
    train(labelled, word_classes.build(meanings)).save(model)
    print(f"Saved the model. Try it: sayable say --model {model} 'It costs $5.'")
