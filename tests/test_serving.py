"""`tactful serve` as its own process, with real cached models: what it leaves, and how it ends."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from hosting import CHROMIUM
from playwright.sync_api import expect

from tactful import Assistant
from tactful.runtimes.gguf_cache import cached_gguf
from tactful.settings import Settings

pytest_plugins = ["hosting"]

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SECRET = "zebrafinch"
CHAT = f"Ana: I waited an hour\nJo: Oh no\nAna: You forgot to feed the {SECRET} again"
# The command, with any look-up or connection beyond loopback reported and stopped.
WATCHED = """
import sys

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        print("Left the machine:", host, file=sys.stderr)
        raise OSError

sys.addaudithook(watch)
from tactful.assistant.cli import main
main()
"""


@pytest.fixture(scope="module", autouse=True)
def _cached():
    with Assistant(model=SMALL) as assistant:
        assistant.load()
        assistant.models.embed("Hello")


@contextmanager
def serving(folder, stop):
    """On leaving, the server must end on `stop`, having printed only its two lines."""
    (folder / "temp").mkdir()
    log = folder / "log"
    variables = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-c", WATCHED, "--port=0", "--no-browser", f"--model={SMALL}"],
            env=variables | {"TMPDIR": str(folder / "temp"), "TACTFUL_THREADS": "1"},
            cwd=folder,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 180
        while "Ready." not in log.read_text():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        url = re.search(r"http://\S+", log.read_text())[0]

        def end():
            process.send_signal(stop)
            assert process.wait(30) == 0
            assert log.read_text() == f"Tactful is at {url} (Ctrl-C stops it).\nReady.\n"

        yield url, end
    finally:
        process.kill()
        process.wait()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_ends_it_cleanly_in_the_middle_of_a_job(tmp_path):
    body = {"text": "You forgot again", "effort": "paper", "stream": True}
    with (
        serving(tmp_path, signal.SIGINT) as (url, end),
        httpx.stream("POST", f"{url}/api/v1/explain", json=body, timeout=60) as response,
    ):
        lines = response.iter_lines()
        assert next(lines) == "event: progress"
        end()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.usefixtures("browser")
def test_a_full_run_of_the_page_stays_on_the_machine_and_leaves_no_text(tmp_path, chromium):
    started, addresses = time.time(), []
    with serving(tmp_path, signal.SIGTERM) as (url, end):
        context = chromium.launch_persistent_context(tmp_path / "profile", executable_path=CHROMIUM)
        context.on("request", lambda request: addresses.append(request.url))
        page = context.new_page()
        page.goto(url)
        # Past 1 MB, an upload is spooled to disk.
        export = f"{CHAT}\n".encode() * 15_000
        upload = {"name": "chat.txt", "mimeType": "text/plain", "buffer": export}
        page.get_by_label("Chat export").set_input_files(upload)
        page.get_by_role("button", name="Clear").click()
        page.locator(".composer").fill(CHAT)
        page.get_by_role("button", name="Just explain").click()
        expect(page.locator(".thinking li")).to_have_count(2, timeout=120_000)

        page.get_by_role("tab", name="Rewrite").click()
        page.get_by_label("Your draft").fill(f"Feed the {SECRET}, you useless idiot.")
        page.locator("#rewrite").click()
        expect(page.locator("#rewritten :is(.diff, .notice)")).to_be_visible(timeout=120_000)

        page.get_by_role("tab", name="Feelings").click()
        page.get_by_label("A text to read").fill(f"I lost my {SECRET} today")
        page.get_by_role("button", name="Find the feelings").click()
        expect(page.locator("#felt :is(.why, .notice)").first).to_be_visible(timeout=120_000)

        page.get_by_role("tab", name="Reply").click()
        page.get_by_role("button", name="Suggest replies").click()
        expect(page.get_by_role("button", name="Stop").first).to_be_enabled()
        end()
        context.close()

    assert [address for address in addresses if not address.startswith((url, "data:"))] == []
    cache = [file for file in Settings().cache_dir.rglob("*") if file.stat().st_mtime >= started]
    assert [str(file) for file in [*tmp_path.rglob("*"), *cache] if holds_secret(file)] == []


def holds_secret(file: Path) -> bool:
    content = file.read_bytes() if file.is_file() else b""
    return any(SECRET.encode(encoding) in content for encoding in ("utf-8", "utf-16-le"))


def test_a_cached_model_that_is_damaged_but_the_same_size_is_rebuilt(tmp_path):
    def cached():
        return cached_gguf(tmp_path, "model", [], lambda path: path.write_bytes(b"weights"))

    cached().write_bytes(b"wei\0\0ts")
    assert cached().read_bytes() == b"weights"
