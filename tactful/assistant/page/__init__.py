"""The Gradio page. It only draws the library's events."""

import gradio as gr
from fastapi import FastAPI

from tactful.assistant.library import Assistant
from tactful.assistant.page.drawing import STATIC, live, render, script
from tactful.assistant.page.no_files import NO_FILES
from tactful.assistant.page.reply_tab import reply_tab
from tactful.assistant.page.rewrite_tab import rewrite_tab
from tactful.assistant.page.running import Running
from tactful.assistant.page.tool_tabs import tool_tabs

# Gradio's own themes fetch their fonts from Google.
THEME = gr.themes.Base(
    primary_hue="teal",
    neutral_hue="stone",
    radius_size="lg",
    font=[gr.themes.Font("system-ui"), gr.themes.Font("sans-serif")],
    font_mono=[gr.themes.Font("ui-monospace"), gr.themes.Font("monospace")],
).set(
    button_primary_background_fill="*primary_700",
    button_primary_background_fill_hover="*primary_800",
    button_primary_background_fill_dark="*primary_700",
    body_text_color_subdued="*neutral_600",
    block_title_text_color="*neutral_700",
    input_border_width="1px",
    input_background_fill_dark="*neutral_900",
    input_placeholder_color="*neutral_500",
    input_placeholder_color_dark="*neutral_400",
)


def add_page(app: FastAPI, assistant: Assistant) -> None:
    replying, rewriting = Running(), Running()
    with gr.Blocks(title="Tactful", analytics_enabled=False, fill_width=True) as page:
        live("header", render("header", remote=assistant.settings.recipients))
        with gr.Tab("Reply"):
            conversation = reply_tab(assistant, replying)
        with gr.Tab("Rewrite"):
            rewrite_tab(assistant, rewriting, conversation)
        tool_tabs(assistant)
        page.unload(replying.stop)
        page.unload(rewriting.stop)
    # The library's queue is the only one.
    page.queue(default_concurrency_limit=None, api_open=False)
    gr.mount_gradio_app(
        app,
        page,
        "/",
        theme=THEME,
        css_paths=[STATIC / "page.css", STATIC / "tools.css"],
        head=f"<script>{script('shared')}</script>",
        favicon_path=str(STATIC / "favicon.svg"),
        footer_links=[],
        run_history=False,
        enable_monitoring=False,
        ssr_mode=False,
        pwa=False,
        mcp_server=False,
        app_kwargs=dict(NO_FILES),
    )
