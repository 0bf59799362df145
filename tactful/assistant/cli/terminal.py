"""Results as a person reads them in a terminal. Progress and warnings go to stderr."""

from __future__ import annotations

import re
import sys
from datetime import timedelta
from typing import TYPE_CHECKING, TypeVar

from typer import Exit, echo, style

if TYPE_CHECKING:
    from tactful.assistant.stream import Stream
    from tactful.chats import Conversation
    from tactful.engine.events import FeelingEvent
    from tactful.engine.results import Check, Result, Rewrite, Suggestion, Thought

NOTHING_USABLE = 3
T = TypeVar("T")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class ProgressLine:
    """A bar that redraws in a terminal; elsewhere, a line for every tenth."""

    def __init__(self) -> None:
        self._shown: tuple[str, int | None] = ("", None)

    def __call__(self, doing: str, share: float | None, detail: str = "") -> None:
        live = sys.stderr.isatty()
        percent = None if share is None else int(share * 100) // (1 if live else 10)
        unchanged = (doing, percent) == self._shown and not (live and detail)
        if unchanged or (share is None and not live):
            return
        self._shown = (doing, percent)
        bar = "" if share is None else f" [{'#' * int(share * 20):<20}] {share:.0%}{detail}"
        # The cursor goes back to the start, and whatever is printed next clears the line.
        echo(f"\x1b[K{doing}{bar}\r" if live else f"{doing}{bar}", err=True, nl=not live)


def say(text: str = "", *, err: bool = False) -> None:
    if sys.stderr.isatty():
        echo("\x1b[K", err=True, nl=False)
    echo(text, err=err)


def _safe(text: str) -> str:
    """A message must not be able to drive the terminal."""
    return _CONTROL.sub("", text)


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        say(style(f"Warning: {_safe(warning)}", fg="yellow"), err=True)


def _think_aloud(thought: Thought) -> None:
    say(style(_safe(f"{thought.question} {thought.answer}"), dim=True), err=True)


def suggestion(stream: Stream[Suggestion], *, json: bool) -> Suggestion:
    replies = 0
    for event in () if json else stream:
        if event.type == "feeling" and not event.feeling.cause:
            _reading(event)
        elif event.type == "feeling":
            say(style(f"  They want {_safe(event.reading.asks)}.", dim=True))
        elif event.type == "thought":
            say(style(_safe(f"  {event.thought.question} {event.thought.answer}"), dim=True))
        elif event.type == "reply":
            replies += 1
            approach = style(f"({event.reply.approach})", dim=True)
            say(f"\n{replies}. {_safe(event.reply.text)}  {approach}")
    result = stream.result()
    if json:
        say(result.model_dump_json())
    _warn(result.warnings)
    return result


def _reading(event: FeelingEvent) -> None:
    if event.care:
        say(style(f"{event.care.note}\n", fg="red", bold=True))
    feeling, guesses = event.feeling, event.reading.guesses
    who = "They seem" if feeling.speaker == "Them" else f"{_safe(feeling.speaker)} seems"
    say(style(f"{who} {feeling.label}.", bold=True))
    readings = ", or: ".join(f"{guess.reading} ({guess.situation})" for guess in guesses)
    say(f"{'Not sure. ' if len(guesses) > 1 else ''}{readings}.")
    if event.reading.sarcastic:
        say("They may mean the opposite of what they wrote.")
    say()


def rewrite(result: Rewrite, *, json: bool) -> None:
    if result.care:
        say(style(result.care.note, fg="red", bold=True), err=True)
    _warn(result.warnings)
    if json:
        say(result.model_dump_json())
    elif result.changed or not (result.care or result.warnings):
        for thought in result.thoughts:
            _think_aloud(thought)
        if not result.changed:
            say(style("Nothing hostile here, so it is unchanged.", dim=True), err=True)
        if sys.stdout.isatty():
            say(_safe(result.text))
        else:
            sys.stdout.write(result.text)


def check(draft: str, result: Check, *, json: bool) -> None:
    if json:
        say(result.model_dump_json())
        return
    say(f"{'Hostile' if result.spans else 'Not hostile'} ({result.hostility:.2f})")
    for span in result.spans:
        say(f"  “{_safe(draft[span.start : span.end])}” {span.why}")


def conversation(result: Conversation, *, json: bool) -> None:
    if json:
        say(result.model_dump_json())
    else:
        lines = (f"{t.speaker}: {t.text}".replace("\n", "\n    ") for t in result.turns)
        say(_safe("\n".join(lines)))


def followed(stream: Stream[T], doing: str = "", *, thoughts: bool = False) -> T:
    """The job's result, with its progress, and its thoughts if wanted, shown meanwhile."""
    line = ProgressLine()
    for event in stream:
        if event.type == "progress" and not event.step and (event.total > 2 or sys.stderr.isatty()):
            left = f", {timedelta(seconds=event.seconds_left)} left" if event.seconds_left else ""
            line(doing, event.done / event.total, f"  {event.done:,} of {event.total:,}{left}")
        elif event.type == "thought" and thoughts:
            _think_aloud(event.thought)
    return stream.result()


def bars(scores: dict[str, float]) -> list[str]:
    shown = {label: share for label, share in scores.items() if share >= 0.01}
    width = max(map(len, shown), default=0)
    return [f"{label:<{width}} {p:4.0%} {'█' * round(p * 30)}" for label, p in shown.items()]


def present(result: Result, lines: list[str], *, json: bool) -> None:
    """With no lines to show, the command fails."""
    if json or lines:
        say(result.model_dump_json() if json else _safe("\n".join(lines)))
    _warn(result.warnings)
    if not lines:
        raise Exit(NOTHING_USABLE)
