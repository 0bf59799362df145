"""The Feelings tab: one text, a whole conversation or a table. Its script calls the API."""

from tactful.assistant.library import Assistant
from tactful.assistant.page.drawing import live, render
from tactful.engine.requests import MAX_SENT_FILE


def feelings_tab(assistant: Assistant) -> None:
    domains = list(assistant.playbook.domains)
    live("feelings", render("feelings", domains=domains, most_bytes=MAX_SENT_FILE))
