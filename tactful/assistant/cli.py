"""The `tactful` command. Everything heavy is imported late, so that help starts at once."""

import io
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from tactful.errors import InputError, TactfulError

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

NOTHING_USABLE = 3
INTERRUPTED = 130
_FILE_NAME = re.compile(r"\S*([/\\]\S*|\.[a-z]+)|.*\.(txt|jsonl?|[ct]sv|zip|eml)", re.IGNORECASE)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _setting(name: str, about: str, metavar: str) -> Any:
    return Option(f"--{name}", help=f"{about} [env: TACTFUL_{name.upper()}]", metavar=metavar)


Model = Annotated[
    str | None, _setting("model", "light (default), a GGUF file or a repository.", "NAME")
]
Runtime = Annotated[str | None, _setting("runtime", "llama.cpp (default) or transformers.", "NAME")]
Quantize = Annotated[str | None, _setting("quantize", "On a GPU: bf16, 8bit or nf4.", "KIND")]
Folder = Annotated[Path | None, _setting("playbook", "Your own tones and guidelines.", "FOLDER")]
Rules = Annotated[Path | None, _setting("rules", "A file of house rules.", "FILE")]
Source = Annotated[str, Argument(help="A file, - for standard input, or the text itself.")]
Chat = Annotated[str | None, Option(help="Which chat, in an export that holds several.")]
Me = Annotated[str | None, Option(help="Which speaker you are.")]
Seed = Annotated[int, Option(help="Another seed gives other wordings.")]
Json = Annotated[bool, Option("--json", help="Print the API's JSON.")]


@app.callback()
def tactful() -> None:
    """A private assistant for hard messages. With no command, it opens the page."""


@app.command()
def serve(
    host: Annotated[str, Option(help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 7860,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
    model: Model = None,
    runtime: Runtime = None,
    quantize: Quantize = None,
    playbook: Folder = None,
    rules: Rules = None,
) -> None:
    """Run the page and the HTTP API."""
    from tactful.assistant import server

    listener = server.listen(host, port)
    server.serve(_assistant(locals()), listener, open_browser=browser)


@app.command()
def suggest(
    source: Source,
    me: Me = None,
    tone: Annotated[
        str,
        Option(
            help="empathy, reassurance, encouragement, humour, apology, celebration, firm or "
            "professional."
        ),
    ] = "empathy",
    intent: Annotated[str | None, Option(help="What you want to say.")] = None,
    background: Annotated[str | None, Option(help="What the chat does not say.")] = None,
    situation: Annotated[str | None, Option(help="Correct the reading, as in worry.")] = None,
    sarcastic: Annotated[bool | None, Option("--sarcastic/--sincere", help="Likewise.")] = None,
    count: Annotated[int, Option(help="How many replies; 0 gives the reading alone.")] = 3,
    chat: Chat = None,
    seed: Seed = 0,
    json: Json = False,
    model: Model = None,
    runtime: Runtime = None,
    quantize: Quantize = None,
    playbook: Folder = None,
    rules: Rules = None,
) -> None:
    """Say how they feel and why, and suggest replies."""
    from tactful import chats
    from tactful.assistant import terminal

    stream = _assistant(locals()).suggest_stream(
        chats.read(_content(source), chat),
        me=me,
        tone=tone,
        intent=intent,
        background=background,
        situation=situation,
        sarcastic=sarcastic,
        count=count,
        seed=seed,
    )
    result = terminal.suggestion(stream, json=json)
    if not (result.replies if count else result.feeling):
        raise typer.Exit(NOTHING_USABLE)


@app.command()
def rewrite(
    source: Source,
    tone: Annotated[str, Option(help="warm, neutral, firm or professional.")] = "warm",
    conversation: Annotated[Path | None, Option(help="The chat that the draft answers.")] = None,
    me: Me = None,
    seed: Seed = 0,
    json: Json = False,
    model: Model = None,
    runtime: Runtime = None,
    quantize: Quantize = None,
    playbook: Folder = None,
    rules: Rules = None,
) -> None:
    """Take the hostility out of a draft and keep its point."""
    from tactful.assistant import terminal

    assistant = _assistant(locals())
    turns = assistant.read(conversation) if conversation else None
    result = assistant.rewrite(_draft(source), tone=tone, turns=turns, me=me, seed=seed)
    terminal.rewrite(result, json=json)
    if not result.changed and (result.warnings or result.care):
        raise typer.Exit(NOTHING_USABLE)


@app.command()
def check(source: Source, json: Json = False) -> None:
    """Say how hostile a draft is, and which words make it so."""
    from tactful.assistant import terminal

    draft = _draft(source)
    terminal.check(draft, _assistant({}).check(draft), json=json)


@app.command()
def read(source: Source, chat: Chat = None, json: Json = False) -> None:
    """Show who said what in a pasted chat or an export. Loads no model."""
    from tactful import chats
    from tactful.assistant import terminal

    terminal.conversation(chats.read(_content(source), chat), json=json)


@app.command()
def doctor(
    download: Annotated[bool, Option("--download", help="Fetch the models now.")] = False,
    model: Model = None,
    runtime: Runtime = None,
    quantize: Quantize = None,
    playbook: Folder = None,
    rules: Rules = None,
) -> None:
    """Show the hardware, the model, the runtime and the paths in use."""
    from tactful.assistant.doctor import report

    assistant = _assistant(locals())
    if download:
        assistant.load()
    for name, value in report(assistant.settings).items():
        print(f"{name + ':':<12}{value}")


def _assistant(options: dict[str, Any]) -> "Assistant":
    from tactful.assistant.library import Assistant
    from tactful.assistant.terminal import ProgressLine
    from tactful.settings import Settings

    settings = {name: options.get(name) for name in Settings.model_fields}
    return Assistant(progress=ProgressLine(), **settings)


def _content(source: str) -> Any:
    """An argument that looks like a file's name is never taken for a message."""
    if source == "-":
        return sys.stdin.buffer
    is_path = os.path.exists(source) or _FILE_NAME.fullmatch(source)  # noqa: PTH110
    return Path(source) if is_path else source


def _draft(source: str) -> str:
    from tactful.engine.requests import MAX_DRAFT

    content = _content(source)
    if isinstance(content, str):
        return content
    try:
        with content.open("rb") if isinstance(content, Path) else content as file:
            # Enough to be over the limit, so that a huge file is refused without being read.
            raw: bytes = file.read(MAX_DRAFT * 4 + 4)
        return raw.decode("utf-8-sig", "strict" if len(raw) <= MAX_DRAFT * 4 else "replace")
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.", "Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not UTF-8 text.", "Save it as UTF-8.") from error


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
