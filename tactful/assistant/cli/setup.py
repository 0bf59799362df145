"""The commands that look after the installation."""

from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from tactful.assistant.cli.options import with_assistant

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

app = Typer()


@app.command()
@with_assistant
def doctor(
    assistant: "Assistant",
    download: Annotated[bool, Option("--download", help="Fetch the models now.")] = False,
) -> None:
    """Show the hardware, the model, the runtime and the paths in use."""
    from tactful.assistant.doctor import report

    if download:
        assistant.load()
    for name, value in report(assistant.settings).items():
        print(f"{name + ':':<12}{value}")
