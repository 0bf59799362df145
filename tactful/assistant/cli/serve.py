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
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 7860,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
    allow_origin: Annotated[
        list[str] | None,
        Option(
            help="A site that may use the widget and the API. Repeat it for more.",
            envvar="TACTFUL_ALLOW_ORIGIN",
            metavar="URL",
        ),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        Option(help="A name for this server.", envvar="TACTFUL_ALLOW_HOST", metavar="NAME"),
    ] = None,
    token: Annotated[
        str | None,
        Option(help="Asked of every caller. Needed beyond loopback.", envvar="TACTFUL_TOKEN"),
    ] = None,
) -> None:
    """Run the page, the HTTP API and the widget."""
    from tactful.assistant import server
    from tactful.assistant.access import Access

    access = Access(allow_origin or (), allow_host or (), token)
    server.serve(assistant, server.listen(host, port, token), access, open_browser=browser)
