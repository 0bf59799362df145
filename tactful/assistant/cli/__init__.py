"""The `tactful` command. Everything heavy is imported late, so that help starts at once."""

import io
import os
import sys

import typer

from tactful.assistant.cli import captions, emotions, messages, serve, setup
from tactful.errors import InputError, TactfulError

INTERRUPTED = 130

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (serve, messages, emotions, captions, setup):
    app.add_typer(commands.app)


@app.callback()
def tactful() -> None:
    """A private assistant for hard messages. With no command, it opens the page."""


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper):
            output.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        app(arguments, prog_name="tactful")
    except SystemExit as ended:
        if ended.code == INTERRUPTED:
            # Python would first wait for a download's threads. What they leave is harmless.
            sys.stdout.flush()
            os._exit(INTERRUPTED)
        raise
    except TactfulError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
