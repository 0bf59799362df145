"""The frame, and Tactful inside other people's apps."""

import json
import re
from pathlib import Path

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from hosting import running, tactful_server
from playwright.sync_api import expect
from scripted import REPLIES, ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.assistant import embed

pytest_plugins = ["hosting"]

TURNS = [{"speaker": "Ana", "text": "You missed dinner again"}]
CHATWOOT = {
    "event": "appContext",
    "data": {
        "contact": {"name": "Ana"},
        "currentAgent": {"name": "Jo"},
        "theme": "dark",
        "conversation": {
            "id": 7,
            "messages": [
                {"message_type": 3, "content": "We usually answer within a day"},
                {"message_type": 1, "content": "Hello", "sender": {"name": "Jo"}},
                {"message_type": 2, "content": "Assigned to Sam"},
                {"message_type": 1, "content": "How can I help?", "sender": {"name": "Sam"}},
                {"message_type": 0, "content": None, "attachments": [{}]},
                {"message_type": 0, "content": "Gone", "content_attributes": {"deleted": True}},
                {"message_type": 0, "content": "You missed dinner again"},
                {"message_type": 1, "content": "A difficult customer", "private": True},
            ],
        },
    },
}


def framed(tab, site, address, answers, origin=None):
    """A host that answers each thing the frame asks, and keeps what it is told."""
    site.html = f"""<textarea></textarea><script>
        const answers = {json.dumps(answers)}, heard = [];
        onmessage = ({{ data, source }}) => {{
            heard.push(data);
            if (answers[data.type ?? data]) source.postMessage(answers[data.type ?? data], "*");
        }}</script><iframe src="{address}" width="700" height="500"></iframe>"""
    tab.goto(origin or site.url)
    return tab.frame_locator("iframe")


def test_the_frame_takes_a_conversation_and_reports_the_pick(tab, site, allowing):
    answers = {"tactful:ready": {"type": "tactful:conversation", "turns": TURNS}}
    frame = framed(tab, site, f"{allowing.url}/frame", answers)
    frame.get_by_role("button", name=f"Copy: {REPLIES[0]}").click()
    tab.wait_for_function("heard.at(-1).type === 'tactful:pick'")
    assert tab.evaluate("heard.at(-1).text") == REPLIES[0]


def test_chatwoot_agents_are_the_user_and_private_notes_are_left_out(tab, site, allowing):
    answers = {"chatwoot-dashboard-app:fetch-info": json.dumps(CHATWOOT)}
    frame = framed(tab, site, f"{allowing.url}/frame", answers)
    expect(frame.locator(".spoken")).to_have_text("Ana seems hurt. 3 suggested replies.")
    expect(frame.locator("html")).to_have_css("color-scheme", "dark")
    read = "Me: Hello\nMe: How can I help?\nThem: You missed dinner again"
    assert allowing.runtime.prompts[-1].user == read

    frame.get_by_role("button", name=f"Copy: {REPLIES[1]}").click()
    expect(frame.locator(".spoken")).to_have_text("Copied")
    tab.locator("textarea").press("ControlOrMeta+v")
    expect(tab.locator("textarea")).to_have_value(REPLIES[1])

    frame.get_by_label("What do you want to say?").fill("offer another evening")
    with tab.expect_request("**/suggest") as asked:
        frame.get_by_role("button", name="Suggest", exact=True).click()
    assert asked.value.post_data_json["intent"] == "offer another evening"

    # Chatwoot says nothing of another conversation until it is asked.
    other = json.dumps(CHATWOOT).replace("Ana", "Bo").replace('"id": 7', '"id": 8')
    tab.evaluate("next => { answers['chatwoot-dashboard-app:fetch-info'] = next }", other)
    expect(frame.locator(".feeling")).to_have_text("Bo seems hurt")
    expect(frame.get_by_label("What do you want to say?")).to_have_value("")


def test_a_site_that_was_not_named_can_neither_frame_nor_message_it(tab, site, allowing):
    message = {"type": "tactful:conversation", "turns": TURNS}
    with tab.expect_console_message(lambda line: "frame-ancestors" in line.text):
        framed(tab, site, f"{allowing.url}/frame", {"tactful:ready": message}, site.stranger)
    with tab.expect_popup() as opened:
        tab.evaluate(f"() => {{ window.popup = open('{allowing.url}/frame') }}")
    opened.value.wait_for_load_state()
    opened.value.evaluate("addEventListener('message', ({data}) => data.turns && (window.got = 1))")
    tab.evaluate("message => popup.postMessage(message, '*')", message)
    opened.value.wait_for_function("window.got")
    expect(opened.value.locator(".empty")).to_be_visible()
    assert allowing.runtime.prompts == []


def test_a_token_reaches_the_frame_in_its_fragment_and_the_page_through_a_form(tab, site):
    with tactful_server(origins=[site.url], token="open-sesame") as server:
        answers = {"tactful:ready": {"type": "tactful:conversation", "turns": TURNS}}
        frame = framed(tab, site, f"{server.url}/frame", answers)
        expect(frame.locator(".answer .status")).to_contain_text("needs its token")
        frame = framed(tab, site, f"{server.url}/frame#token=open-sesame", answers)
        expect(frame.locator(".chip")).to_have_count(3)

        tab.goto(server.url)
        for token in ("wrong", "open-sesame"):
            expect(tab.get_by_role("alert")).to_contain_text("token")
            tab.get_by_label("Token").fill(token)
            with tab.expect_navigation():
                tab.get_by_role("button", name="Open").click()
        tab.get_by_role("button", name="Bad news").click()
        expect(tab.locator(".reading h2")).to_have_text("Tom seems hurt")
        assert tab.url == f"{server.url}/"
        tab.goto("about:blank")


@pytest.fixture
def example(monkeypatch):
    """Runs a Python example from the manual, on the scripted models."""
    monkeypatch.setattr(
        embed, "Assistant", lambda: Assistant(backend=ScriptedRuntime(), sensor=scripted_sensor)
    )
    monkeypatch.setenv("GRADIO_ANALYTICS_ENABLED", "False")
    manual = (Path(__file__).parent.parent / "docs/embedding.md").read_text("utf-8")

    def run(about, **launch):
        [code] = [c for c in re.findall(r"```python\n(.*?)```", manual, re.DOTALL) if about in c]
        names = {"launch": launch}
        exec(code.replace(".launch(", ".launch(**launch, "), names)
        return names

    return run


def test_it_mounts_in_a_fastapi_app_and_leaves_that_apps_routes_alone(tab, example):
    app = example("FastAPI")["app"]
    app.get("/{anything}")(lambda anything: anything)
    with running(app) as url:
        tab.goto(f"{url}/tactful/")
        expect(tab.locator(".status")).to_have_text("Ready")
        tab.get_by_role("button", name="Bad news").click()
        expect(tab.locator(".reading h2")).to_have_text("Tom seems hurt")
        tab.goto(f"{url}/tactful/demo")
        expect(tab.locator(".chip")).to_have_count(3)
        foreign = {"Host": "other.example"}
        assert httpx.get(f"{url}/mine", headers=foreign).json() == "mine"
        assert httpx.get(f"{url}/tactful/api/v1/health", headers=foreign).status_code == 403


def test_a_mount_serves_other_machines_only_when_told_to(assistant, monkeypatch):
    def status(**options):
        app = FastAPI()
        embed.mount(app, assistant, **options)
        client = TestClient(app, "http://localhost", client=("192.0.2.1", 1))
        return client.post("/tactful/api/v1/check", json={"text": "Hello"}).status_code

    assert (status(), status(hosts=["chat.example"])) == (403, 200)
    monkeypatch.setenv("TACTFUL_TOKEN", "open-sesame")
    assert status(hosts=["chat.example"]) == 401


def test_it_sits_under_the_box_of_a_gradio_chat(tab, example):
    demo = example("gr.Blocks", prevent_thread_lock=True, quiet=True)["demo"]
    try:
        # The example's own theme asks for web fonts.
        tab.route(lambda url: not url.startswith(demo.local_url), lambda route: route.abort())
        tab.goto(demo.local_url)
        tab.get_by_role("button", name=f"Insert: {REPLIES[0]}").click()
        expect(tab.locator("textarea")).to_have_value(REPLIES[0])
        tab.keyboard.press("Enter")
        expect(tab.get_by_test_id("user")).to_contain_text(REPLIES[0])
        expect(tab.locator(".answer")).to_be_hidden()
        tab.goto("about:blank")
    finally:
        demo.close(verbose=False)
