"""/widget.js, /demo and /frame."""

import json
from collections.abc import Collection
from importlib.resources import files

from fastapi import FastAPI, Response
from fastapi.responses import HTMLResponse

from tactful.assistant.library import Assistant
from tactful.assistant.widget.assets import html, source, widget_script, with_client
from tactful.engine.requests import MAX_NOTE


def add_widget(app: FastAPI, assistant: Assistant, origins: Collection[str]) -> None:
    examples = json.loads((files("tactful.assistant") / "page/static/examples.json").read_bytes())
    scenes = {name: assistant.read(text).model_dump()["turns"] for name, text in examples.items()}
    script = widget_script()
    demo_page = html("demo", with_client(source("demo.js")), scenes=scenes)
    frame_page = html(
        "frame",
        with_client(source("frame.js")),
        origins=sorted(origins),
        tones=list(assistant.playbook.tones["suggest"]),
        longest_intent=MAX_NOTE,
    )

    @app.get("/widget.js", include_in_schema=False)
    async def widget() -> Response:
        return Response(script, 200, {"Cache-Control": "max-age=300"}, "text/javascript")

    @app.get("/demo", include_in_schema=False)
    async def demo() -> Response:
        return HTMLResponse(demo_page)

    @app.get("/frame", include_in_schema=False)
    async def frame() -> Response:
        return HTMLResponse(frame_page)
