"""Servers on free loopback ports, and a browser to visit them with.

PYTEST_DONT_REWRITE, since tests import it before pytest loads it as a plugin.
"""

import shutil
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from playwright.sync_api import Error, expect, sync_playwright
from scripted import ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.assistant.access import Access
from tactful.assistant.server import create_app, listen

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
expect.set_options(timeout=20_000)


@contextmanager
def running(app):
    listener = listen("127.0.0.1", 0)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.02)
    try:
        yield url
    finally:
        server.should_exit = True
        thread.join(10)


@contextmanager
def tactful_server(**access):
    runtime = ScriptedRuntime()
    with Assistant(backend=runtime, sensor=scripted_sensor, queue=2) as assistant:
        assistant.load()
        with running(create_app(assistant, Access(**access))) as url:
            yield SimpleNamespace(url=url, runtime=runtime, assistant=assistant)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def browser(chromium):
    try:
        launched = chromium.launch(executable_path=CHROMIUM)
    except Error:
        pytest.skip("no Chromium: install it, or run `playwright install chromium`")
    yield launched
    launched.close()


@pytest.fixture
def tab(browser):
    """A page on which no script may fail."""
    context = browser.new_context(reduced_motion="reduce")
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert errors == []


@pytest.fixture
def page(browser, served):
    """Tactful's own page, which may neither reach another host nor store a message."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    addresses, errors = [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(served.url)
    expect(page.locator(".status")).to_have_text("Ready")
    yield page
    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage, document.cookie])")
    databases = page.evaluate("indexedDB.databases()")
    context.close()
    assert [url for url in addresses if not url.startswith((served.url, "data:", "blob:"))] == []
    assert "dinner" not in stored and databases == [] and errors == []


@pytest.fixture(scope="module")
def site():
    """Someone else's site. `url` and `stranger` are two origins, and both show `html`."""
    app, site = FastAPI(), SimpleNamespace(html="", headers={})
    app.get("/")(lambda: HTMLResponse(f"<!doctype html>{site.html}", headers=site.headers))
    with running(app) as url:
        site.url, site.stranger = url.replace("127.0.0.1", "localhost"), url
        yield site


@pytest.fixture(scope="module")
def _allowing(site):
    with tactful_server(origins=[site.url]) as server:
        yield server


@pytest.fixture
def allowing(_allowing):
    """A server that allows `site.url`, with a fresh script."""
    _allowing.runtime.__init__()
    yield _allowing
    _allowing.runtime.hold = False
