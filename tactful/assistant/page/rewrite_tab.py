"""The Rewrite tab: a draft with its live meter, and the rewrite with a word-level diff."""

from collections.abc import Iterator
from typing import Any

import gradio as gr

from tactful.assistant.library import Assistant
from tactful.assistant.page.drawing import live, panel, render, script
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
            verdict = panel(render("verdict", result=None, busy=False), script("reply"))
            thinking = panel()

    def draw(text: str, thoughts: list[Thought], result: Rewrite | None) -> list[Any]:
        return [
            render("verdict", result=result, busy=not result, draft=text),
            render("thinking", thoughts=thoughts),
            gr.update(interactive=not result),
        ]

    def rewrite(
        request: gr.Request, chat: dict[str, Any], text: str, tone_name: str, context: bool
    ) -> Iterator[list[Any]]:
        thoughts: list[Thought] = []
        try:
            options = {"turns": chat.get("turns"), "me": chat.get("me")} if context else {}
            stream = assistant.rewrite_stream(text or "", tone=tone_name, **options)
            yield draw(text, thoughts, None)
            for event in running.follow(stream, request):
                if event.type == "thought":
                    thoughts.append(event.thought)
                    yield draw(text, thoughts, None)
            result = stream.result()
        except ReplacedError:
            return
        except TactfulError as error:
            result = Rewrite(text=text or "", changed=False, warnings=[str(error)])
        yield draw(text, thoughts, result)

    inputs = [conversation, draft, tone, in_context]
    start.click(rewrite, inputs, [verdict, thinking, stop], js=GATHER, **QUIET)
    stop.click(running.stop, **QUIET)
    draft.change(None, draft, js="text => tactful.measure(text)")
