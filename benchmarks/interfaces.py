"""Each job through each interface, in seconds: `python -m benchmarks.interfaces --data DIR`.

The library, the API, the page and the widget share one warm model, which forgets each input before
the next gets it. The command starts cold, with its files cached. The page needs Chromium.
"""

import argparse
import base64
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
import uvicorn
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.caption_quality import articles
from benchmarks.reading import write_export
from benchmarks.speed import CASES
from tactful import Assistant
from tactful.assistant.server import create_app, listen
from tactful.runtimes.protocol import Prompt
from training.corpus_files import read_rows

RESPONSE = "I'm so sorry. That sounds really hard. How are you holding up?"
# The tab, its box, its button, and what shows that the job is over.
TABS = {
    "suggest": ("Reply", ".composer", "#suggest", "#again:enabled"),
    "rewrite": ("Rewrite", "#draft textarea", "#rewrite", "#rewritten :is(.reply, .notice)"),
    "explain": ("Feelings", "#feelings [name=text]", "[name=feel]", "#felt .busy[hidden]"),
    "caption": ("Captions", "#captions [name=text]", "[name=caption]", "#captioned .busy[hidden]"),
    "describe": (
        "Captions",
        "#captions [name=text]",
        "[name=describe]",
        "#captioned .busy[hidden]",
    ),
    "score": ("Score", "#score [name=text]", "[name=score]", "#scored .busy[hidden]"),
}


class Case(NamedTuple):
    job: str
    size: str
    file: Path
    everywhere: bool = True
    """Otherwise through the library alone: what an interface adds does not grow with the input."""

    @property
    def fields(self) -> dict[str, str]:
        content = self.file.read_bytes()
        if self.file.suffix == ".jpg":
            return {"image": base64.b64encode(content).decode()}
        return {"text": content.decode()} | ({"response": RESPONSE} if self.job == "score" else {})


def cases(data: Path, folder: Path) -> list[Case]:
    def saved(name: str, text: str) -> Path:
        (folder / name).write_text(text, "utf-8")
        return folder / name

    turns = read_rows(CASES / "conversations.jsonl")[7]["turns"]
    chat = saved("chat.txt", "\n".join(f"{t['speaker']}: {t['text']}" for t in turns))
    drafts = sorted(
        (row["text"] for row in read_rows(CASES / "drafts.jsonl") if row["drop"]), key=len
    )
    draft, email = saved("draft.txt", drafts[len(drafts) // 2]), saved("email.txt", drafts[-1])
    sentence = saved("sentence.txt", read_rows(data / "isear.jsonl")[5]["text"])
    article = saved("article.txt", articles(data)[25]["text"])
    write_export(export := folder / "export.txt", 100_000)
    photo = data / read_rows(data / "photos.jsonl")[9]["image"]
    Image.open(photo).resize((8000, 6000)).save(large := folder / "large.jpg")
    return [
        Case("suggest", "a short chat", chat),
        Case("suggest", "100,000 messages", export, False),
        Case("rewrite", "a line", draft),
        Case("rewrite", "an email", email, False),
        Case("check", "a line", draft),
        Case("check", "an article", article, False),
        Case("feel", "a sentence", sentence),
        Case("feel", "an article", article, False),
        Case("explain", "a sentence", sentence),
        Case("describe", "a sentence", sentence),
        Case("score", "a short chat", chat),
        Case("read", "a short chat", chat),
        Case("caption", "an article", article, False),
        Case("caption", "a photo", photo),
        Case("caption", "48 megapixels", large, False),
        Case("describe", "a photo", photo, False),
    ]


def timed(run: Callable[[], object]) -> float:
    started = time.perf_counter()
    run()
    return time.perf_counter() - started


def library(assistant: Assistant, case: Case) -> float:
    return timed(partial(getattr(assistant, case.job), **case.fields))


def api(client: httpx.Client, case: Case) -> float:
    fields = case.fields
    return timed(lambda: client.post(f"/api/v1/{case.job}", json=fields).raise_for_status())


def command(case: Case) -> float:
    more = ["--response", RESPONSE] if case.job == "score" else []
    words = [sys.executable, "-m", "tactful", case.job, str(case.file), *more]
    return timed(lambda: subprocess.run(words, capture_output=True, check=True))


def on_page(page: Page, url: str, case: Case) -> float | None:
    if case.job not in TABS:
        return None
    tab, box, button, over = TABS[case.job]
    page.goto(url)
    page.get_by_role("tab", name=tab).click()
    if "image" in case.fields:
        page.locator("#captions [name=image]").set_input_files(case.file)
    else:
        page.locator(box).fill(case.fields["text"])
    if case.job == "score":
        page.get_by_label("The response").fill(RESPONSE)
    page.wait_for_timeout(1000)
    page.locator(button).click()
    shown = "selector => document.querySelector(selector)"
    return timed(lambda: page.wait_for_function(shown, arg=over, polling=50, timeout=120_000))


def in_widget(page: Page, url: str, case: Case) -> float | None:
    if case.job != "suggest":
        return None
    page.goto(f"{url}/api/v1/health")
    host = '<textarea id="b"></textarea><tactful-suggestions for="b"></tactful-suggestions>'
    page.evaluate("html => { document.body.innerHTML = html }", host)
    page.add_script_tag(url=f"{url}/widget.js")
    turns = Assistant.read(case.file).model_dump()["turns"]

    def converse() -> None:
        widget = page.locator("tactful-suggestions").element_handle()
        widget.evaluate("(w, t) => { w.conversation = t }", turns)
        announced = "w => w.shadowRoot.querySelector('.spoken').textContent"
        page.wait_for_function(announced, arg=widget, polling=50, timeout=120_000)

    return timed(converse)


def forgetting(assistant: Assistant) -> Callable[[], None]:
    """A function that has the models forget every input, and keep their fixed prompts."""
    runtime: Any = assistant.models.runtime()
    generate, score, used = runtime.generate, runtime.score, set()

    def noted(prompt: Prompt) -> Prompt:
        used.add(Prompt(prompt.system, "?", "", prompt.adapted))
        return prompt

    runtime.generate = lambda prompts, *rest: generate([*map(noted, prompts)], *rest)
    runtime.score = lambda prompt, *rest: score(noted(prompt), *rest)

    def forget() -> None:
        while used:
            score(used.pop(), [" a", " b"], threading.Event())
        assistant.models.forget()

    return forget


@contextmanager
def serving(assistant: Assistant) -> Iterator[str]:
    listener = listen("127.0.0.1", 0)
    server = uvicorn.Server(uvicorn.Config(create_app(assistant), log_level="warning"))
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data sets")
    parser.add_argument("--only", nargs="+", help="jobs")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Assistant() as assistant,
        serving(assistant) as url,
        httpx.Client(base_url=url, timeout=120, trust_env=False) as client,
        sync_playwright() as playwright,
    ):
        assistant.load()
        assistant.models.embedder()
        forget = forgetting(assistant)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        ways: list[Callable[[Case], float | None]] = [
            partial(library, assistant),
            partial(api, client),
            partial(on_page, page, url),
            partial(in_widget, page, url),
            command,
        ]
        print("| Job | Input | Library | API | Page | Widget | Cold command | Memory |")
        for case in cases(options.data, Path(folder)):
            if options.only and case.job not in options.only:
                continue
            if case.everywhere and case.job in ("caption", "describe", "score"):
                library(assistant, case)  # Their fixed prompts and models wait for a first use.
            cells = [""] * len(ways)
            for place, way in enumerate(ways if case.everywhere else ways[:1]):
                page.goto("about:blank")
                forget()
                cells[place] = f"{seconds:.2f}" if (seconds := way(case)) is not None else ""
            memory = psutil.Process().memory_info().rss / 1e9
            print(f"| {case.job} | {case.size} | {' | '.join(cells)} | {memory:.1f} GB", flush=True)


if __name__ == "__main__":
    main()
