"""The command that runs the page and the API."""

from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from tactful.assistant.cli.options import with_assistant

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

app = Typer()


@app.command()
@with_assistant
def serve(
    assistant: "Assistant",
    host: Annotated[str, Option(help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 7860,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
) -> None:
    """Run the page and the HTTP API."""
    from tactful.assistant import server

    server.serve(assistant, server.listen(host, port), open_browser=browser)
