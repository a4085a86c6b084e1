"""Commands that translate terms."""

import typer

app = typer.Typer()
