"""The commands that name and explain emotions."""

from typer import Typer

app = Typer()
