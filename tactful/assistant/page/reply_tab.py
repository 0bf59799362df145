"""The Reply tab: a conversation on one side, the reading and the replies on the other."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import gradio as gr

from tactful.assistant.library import Assistant
from tactful.assistant.page.drawing import STATIC, live, panel, render, script
from tactful.assistant.page.running import ReplacedError, Running
from tactful.engine.events import FeelingEvent
from tactful.engine.results import Reply, Thought
from tactful.errors import TactfulError

REPLIES = 3
# Runs in the browser first, so that text still in the box joins the conversation.
GATHER = "async (_, ...rest) => [await tactful.conversation.gather(), ...rest]"
QUIET: dict[str, Any] = {"show_progress": "hidden", "api_visibility": "private"}


@dataclass
class View:
    found: FeelingEvent | None = None
    thoughts: list[Thought] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    busy: bool = True


def reply_tab(assistant: Assistant, running: Running) -> gr.HTML:
    examples = json.loads((STATIC / "examples.json").read_bytes())
    with gr.Row(equal_height=False):
        with gr.Column(min_width=320):
            conversation = live("conversation", render("conversation", examples=examples), {})
            with gr.Row(elem_classes="actions"):
                suggest = gr.Button(
                    "Suggest replies", variant="primary", elem_id="suggest", scale=2
                )
                explain = gr.Button("Just explain", min_width=110)
                stop = gr.Button("Stop", interactive=False, min_width=70)
            tones = list(assistant.playbook.tones["suggest"])
            tone = gr.Radio(
                tones, value=tones[0], label="Tone", container=True, elem_classes="pills"
            )
            intent = gr.Textbox(
                label="What do you want to say? (optional)", placeholder="say no, kindly"
            )
            with gr.Accordion("Anything the chat does not say?", open=False):
                background = gr.Textbox(label="Background", placeholder="Sam always texts tersely")
        with gr.Column(min_width=320, elem_id="answer"):
            reading = panel(render("reading", view=None), script("reading"))
            # A panel each, so that a new reply never redraws one that is being edited.
            cards = [panel(on_load=script("reply")) for _ in range(REPLIES)]
            again = gr.Button("Try other wordings", size="md", interactive=False, elem_id="again")
            thinking = panel()

    situations = assistant.playbook.situations

    def draw(view: View) -> list[Any]:
        shown = [render("reply", title=r.approach.capitalize(), text=r.text) for r in view.replies]
        return [
            render("reading", view=view, situations=situations),
            render("thinking", thoughts=view.thoughts),
            gr.update(interactive=view.busy),
            gr.update(interactive=bool(view.replies) and not view.busy),
            *(shown + [""] * REPLIES)[:REPLIES],
        ]

    def answer(request: gr.Request, *given: Any, **options: Any) -> Iterator[list[Any]]:
        chat, tone_name, wish, known = given
        view = View()
        try:
            stream = assistant.suggest_stream(
                chat.get("turns", []),
                me=chat.get("me"),
                tone=tone_name,
                intent=wish,
                background=known,
                **chat.get("correction", {}),
                **options,
            )
            events = running.follow(stream, request)
            yield draw(view)
            for event in events:
                if event.type == "feeling":
                    view.found = event
                elif event.type == "thought":
                    view.thoughts.append(event.thought)
                elif event.type == "reply":
                    view.replies.append(event.reply)
                elif event.type == "done":
                    view.warnings = event.result.warnings
                yield draw(view)
        except ReplacedError:
            return
        except TactfulError as error:
            view.warnings = [str(error)]
        view.busy = False
        yield draw(view)

    def replies(request: gr.Request, *given: Any) -> Iterator[list[Any]]:
        yield from answer(request, *given)

    def reading_alone(request: gr.Request, *given: Any) -> Iterator[list[Any]]:
        yield from answer(request, *given, count=0)

    def other_replies(request: gr.Request, *given: Any) -> Iterator[list[Any]]:
        yield from answer(request, *given, seed=random.randrange(1, 2**30), variety=0.7)

    for triggers, job in [
        ([suggest.click, intent.submit], replies),
        ([explain.click], reading_alone),
        ([again.click], other_replies),
    ]:
        gr.on(
            triggers,
            job,
            [conversation, tone, intent, background],
            [reading, thinking, stop, again, *cards],
            js=GATHER,
            trigger_mode="multiple",
            **QUIET,
        )
    stop.click(running.stop, **QUIET)
    return conversation
