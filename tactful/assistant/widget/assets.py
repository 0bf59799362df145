"""The widget's script and its pages, put together from the files beside this one."""

import json
from pathlib import Path
from typing import Any

import jinja2

_STATIC = Path(__file__).with_name("static")
_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)


def source(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")


def with_client(*scripts: str) -> str:
    """The scripts after client.js, in a scope of their own so that they leave no globals."""
    return "\n".join(["(() => {", '"use strict";', source("client.js"), *scripts, "})();"])


def widget_script() -> str:
    parts = [source(f"{name}.js") for name in ("box", "task", "views", "draft", "element")]
    return with_client(f"const STYLE = {json.dumps(source('widget.css'))};", *parts)


def html(name: str, script: str = "", **values: Any) -> str:
    template = _templates.get_template(f"{name}.html")
    return template.render(values, style=source("pages.css"), script=script)
