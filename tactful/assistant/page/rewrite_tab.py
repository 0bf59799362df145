"""The Rewrite tab: a draft with its live meter, and the rewrite with a word-level diff."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

import gradio as gr

from tactful.assistant.library import Assistant
from tactful.assistant.page.drawing import live, panel, render
from tactful.assistant.page.reply_tab import GATHER, QUIET
from tactful.assistant.page.running import ReplacedError, Running
from tactful.engine.results import Rewrite, Thought
from tactful.errors import TactfulError


def rewrite_tab(assistant: Assistant, running: Running, conversation: gr.HTML) -> None:
    with gr.Row(equal_height=False):
        with gr.Column(min_width=320):
            draft = gr.Textbox(
                label="Your draft",
                placeholder="Write it as you feel it. Nothing is sent.",
                lines=6,
                elem_id="draft",
            )
            live("meter", render("meter"))
            tones = list(assistant.playbook.tones["rewrite"])
            tone = gr.Radio(tones, value=tones[0], label="Tone", elem_classes="pills")
            in_context = gr.Checkbox(label="It answers the conversation on the Reply tab")
            with gr.Row(elem_classes="actions"):
                start = gr.Button("Rewrite", variant="primary", scale=3, elem_id="rewrite")
                stop = gr.Button("Stop", interactive=False, min_width=70)
        with gr.Column(min_width=320, elem_id="rewritten"):
            verdict = panel(render("verdict", result=None, busy=False))
            with gr.Column(visible=False, elem_classes="reply") as row:
                box = gr.Textbox(label="Rewrite", interactive=True, max_lines=20)
                copy = gr.Button("Copy", size="sm", scale=0, min_width=70)
            changes, thinking = panel(), panel()

    def rewrite(
        request: gr.Request, chat: dict[str, Any], text: str, tone_name: str, context: bool
    ) -> Iterator[dict[Any, Any]]:
        thoughts: list[Thought] = []
        try:
            options = {"turns": chat.get("turns"), "me": chat.get("me")} if context else {}
            stream = assistant.rewrite_stream(text, tone=tone_name, **options)
            yield {
                verdict: render("verdict", result=None, busy=True),
                row: gr.update(visible=False),
                stop: gr.update(interactive=True),
                changes: "",
                thinking: "",
            }
            for event in running.follow(stream, request):
                if event.type == "thought":
                    thoughts.append(event.thought)
                    yield {thinking: render("thinking", thoughts=thoughts)}
            result = stream.result()
        except ReplacedError:
            yield {stop: gr.update(interactive=False), verdict: ""}
            return
        except TactfulError as error:
            result = Rewrite(text=text, changed=False, warnings=[str(error)])
        yield {
            verdict: render("verdict", result=result, busy=False),
            row: gr.update(visible=result.changed),
            box: result.text,
            changes: render("diff", parts=_diff(text, result.text)) if result.changed else "",
            stop: gr.update(interactive=False),
        }

    inputs, outputs = (
        [conversation, draft, tone, in_context],
        [verdict, row, box, changes, thinking],
    )
    start.click(rewrite, inputs, [*outputs, stop], js=GATHER, **QUIET)
    stop.click(running.stop, **QUIET)
    copy.click(None, box, js="text => tactful.copy(text)")
    draft.change(None, draft, js="text => tactful.measure(text)")


def _diff(before: str, after: str) -> list[tuple[str, str]]:
    """Runs of words, each with the tag that shows it: span, del or ins."""
    old, new = (re.findall(r"\s*[\w'’]+|\s*\S|\s+", text) for text in (before, after))
    parts = []
    for change, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal":
            parts.append(("span", "".join(old[a:b])))
        else:
            parts += [("del", "".join(old[a:b])), ("ins", "".join(new[c:d]))]
    return [(tag, text) for tag, text in parts if text]
