"""The commands that caption, describe and score."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from tactful.assistant.cli import terminal
from tactful.assistant.cli.options import Json, Me, Seed, with_assistant
from tactful.assistant.cli.sources import short_text, subject

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

app = Typer()
Subject = Annotated[
    str, Argument(help="A text, photo or video file, - for standard input, or the text itself.")
]


@app.command()
@with_assistant
def caption(
    assistant: "Assistant",
    source: Subject,
    tone: Annotated[
        str,
        Option(help="intriguing, humorous, warm, inspiring, dramatic, respectful or an emotion."),
    ] = "intriguing",
    count: Annotated[int, Option(help="How many.")] = 3,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Write headlines for an article, or captions for a photo or a video."""
    stream = assistant.caption_stream(subject(source), tone=tone, count=count, seed=seed)
    result = terminal.followed(stream, thoughts=not json)
    terminal.present(result, result.captions, json=json)


@app.command()
@with_assistant
def describe(
    assistant: "Assistant",
    source: Subject,
    tone: Annotated[str, Option(help="warm, humorous, nostalgic or any other emotion.")] = "warm",
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Describe a text, a photo or a video in an emotion."""
    stream = assistant.describe_stream(subject(source), tone=tone, seed=seed)
    result = terminal.followed(stream, thoughts=not json)
    terminal.present(result, result.text.splitlines(), json=json)


@app.command()
@with_assistant
def score(
    assistant: "Assistant",
    response: Annotated[str, Option(help="The reply or caption to rate: a file or itself.")],
    source: Annotated[
        str | None, Argument(help="The chat, text, photo or video it answers.")
    ] = None,
    conversation: Annotated[
        Path | None, Option(help="In its place, an export of any size.")
    ] = None,
    me: Me = None,
    json: Json = False,
) -> None:
    """Rate a response from 1 to 5 on Goleman's five dimensions."""
    result = assistant.score(
        subject(source) if source else None,
        turns=assistant.read(conversation) if conversation else None,
        response=short_text(response),
        me=me,
    )
    lines = [f"{name.replace('_', '-'):<17}{value:4.1f}" for name, value in result.scores.items()]
    total = [f"{'total':<17}{result.total:4.1f} of 25"] if result.total else []
    terminal.present(result, lines + total, json=json)
