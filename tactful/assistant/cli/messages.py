"""The commands that read, answer and rewrite messages."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option, Typer

from tactful.assistant.cli import terminal
from tactful.assistant.cli.options import (
    Chat,
    Json,
    Me,
    Seed,
    new_assistant,
    with_assistant,
)
from tactful.assistant.cli.sources import Source, content, short_text

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

app = Typer()


@app.command()
@with_assistant
def suggest(
    assistant: "Assistant",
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
) -> None:
    """Say how they feel and why, and suggest replies."""
    stream = assistant.suggest_stream(
        assistant.read(content(source), chat),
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
        raise Exit(terminal.NOTHING_USABLE)


@app.command()
@with_assistant
def rewrite(
    assistant: "Assistant",
    source: Source,
    tone: Annotated[str, Option(help="warm, neutral, firm or professional.")] = "warm",
    conversation: Annotated[Path | None, Option(help="The chat that the draft answers.")] = None,
    me: Me = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Take the hostility out of a draft and keep its point."""
    turns = assistant.read(conversation) if conversation else None
    result = assistant.rewrite(short_text(source), tone=tone, turns=turns, me=me, seed=seed)
    terminal.rewrite(result, json=json)
    if not result.changed and (result.warnings or result.care):
        raise Exit(terminal.NOTHING_USABLE)


@app.command()
def check(source: Source, json: Json = False) -> None:
    """Say how hostile a draft is, and which words make it so."""
    draft = short_text(source)
    terminal.check(draft, new_assistant().check(draft), json=json)


@app.command()
def read(source: Source, chat: Chat = None, json: Json = False) -> None:
    """Show who said what in a pasted chat or an export. Loads no model."""
    from tactful import chats

    terminal.conversation(chats.read(content(source), chat), json=json)
