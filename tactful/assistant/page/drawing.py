"""HTML for the page. Everything that a user or the model wrote is escaped here."""

from pathlib import Path
from typing import Any

import gradio as gr
import jinja2

from tactful.assistant.widget.assets import with_client

STATIC = Path(__file__).with_name("static")
_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
# Gradio runs a component's HTML through template languages of its own.
_INERT = str.maketrans({character: f"&#{ord(character)};" for character in "{}$`@\\"})


def render(name: str, **values: Any) -> str:
    return _templates.get_template(f"{name}.html").render(values).translate(_INERT)


def live(name: str, html: str, value: Any = None, *, after: str = "") -> gr.HTML:
    """Fixed HTML that static/NAME.js brings to life in the browser, after static/AFTER.js."""
    code = "".join(script(part) for part in (after, name) if part)
    return gr.HTML(
        value, html_template=html, js_on_load=code, apply_default_css=False, elem_id=name
    )


def panel(html: str = "", on_load: str | None = None) -> gr.HTML:
    """HTML that the server draws."""
    return gr.HTML(html, apply_default_css=False, js_on_load=on_load)


def script(name: str) -> str:
    """static/NAME.js. The shared one builds on the widget's client."""
    code = (STATIC / f"{name}.js").read_text("utf-8")
    return with_client(code) if name == "shared" else code
