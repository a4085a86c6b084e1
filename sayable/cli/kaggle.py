"""Commands that talk to Kaggle."""

import typer

app = typer.Typer()
