"""Tactful inside someone's own FastAPI or Gradio app."""

import json
import logging
import os
import threading
from collections.abc import AsyncIterator, Iterable
from contextlib import ExitStack, asynccontextmanager
from typing import Any

import gradio as gr
from fastapi import APIRouter, FastAPI
from starlette.routing import Mount

from tactful.assistant.access import Access
from tactful.assistant.library import Assistant
from tactful.assistant.server import create_app
from tactful.assistant.widget.assets import source
from tactful.errors import TactfulError

PATH = "/tactful"


def app_kwargs(
    assistant: Assistant | None = None,
    *,
    path: str = PATH,
    origins: Iterable[str] = (),
    hosts: Iterable[str] = (),
    token: str | None = None,
) -> dict[str, Any]:
    """For Gradio's `launch`: the page, the API and the widget at `path`.

    The models load when the app starts. An assistant that is given stays the caller's to close.
    """
    own = ExitStack()
    tactful = assistant or own.enter_context(Assistant())
    app = create_app(tactful, Access(origins, hosts, token or os.getenv("TACTFUL_TOKEN") or None))

    def load() -> None:
        try:
            tactful.load()
        except TactfulError as error:  # The host app carries on, and health reports it.
            logging.getLogger("tactful").error("%s", error)

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        threading.Thread(target=load, daemon=True).start()
        with own:
            async with app.router.lifespan_context(app):
                yield

    return {"routes": [Mount(path, app)], "lifespan": lifespan}


def mount(app: FastAPI, assistant: Assistant | None = None, **options: Any) -> None:
    """Add the page, the API and the widget to `app`. `options` are those of `app_kwargs`."""
    parts = app_kwargs(assistant, **options)
    app.router.routes[:0] = parts["routes"]  # Ahead of a catch-all route.
    app.include_router(APIRouter(lifespan=parts["lifespan"]))


def suggestions(chat: gr.Chatbot, box: gr.Textbox, *, path: str = PATH, **options: Any) -> gr.HTML:
    """The widget, inside `gr.Blocks`. The user is the chat's "user" role unless `me` says so.

    `options` are the widget's attributes.
    """
    box.elem_id = box.elem_id or f"tactful-box-{box._id}"
    attributes = {"id": f"tactful-for-{box.elem_id}", "for": box.elem_id, "me": "user", **options}
    given = json.dumps([path.rstrip("/"), attributes, chat.value], default=str)
    widget = gr.HTML(
        html_template="<tactful-suggestions></tactful-suggestions>",
        js_on_load=f"const [path, attributes, messages] = {given};\n{source('gradio.js')}",
        apply_default_css=False,
    )
    found = f"document.getElementById({json.dumps(attributes['id'])})"
    chat.change(None, chat, js=f"(messages) => {{ {found}?.show(messages); }}")
    return widget
