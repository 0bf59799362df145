"""The Feelings, Captions and Score tabs. Their scripts call the API, so no file is ever stored."""

import gradio as gr

from tactful.assistant.library import Assistant
from tactful.assistant.limits import MAX_SENT_PICTURE
from tactful.assistant.page.drawing import live, render
from tactful.engine.requests import MAX_SENT_FILE


def tool_tabs(assistant: Assistant) -> None:
    playbook = assistant.playbook
    tabs: dict[str, dict[str, object]] = {
        "feelings": {"domains": playbook.domains, "most_bytes": MAX_SENT_FILE},
        "captions": {"tones": playbook.tones, "most_bytes": MAX_SENT_PICTURE},
        "score": {"most_bytes": MAX_SENT_PICTURE},
    }
    for name, values in tabs.items():
        with gr.Tab(name.title()):
            live(name, render(name, **values), after="tool")
