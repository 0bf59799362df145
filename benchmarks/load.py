"""Many clients on one `tactful serve`: `python -m benchmarks.load`. Other options go to the server.

Each client has a chat of its own. One client first asks about every chat in turn, which gives the
throughput to beat and each chat's answer. Then all run, and a quarter hang up at the first thought.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path

import httpx
import psutil

from tactful.engine.results import Suggestion
from training.corpus_files import Row, read_rows

CHATS = Path(__file__).with_name("cases") / "tuning/conversations.jsonl"
# Batches of another size round differently, so an answer need not repeat word for word.
SAME_ANSWER = 0.9
FLAT = 0.05


@dataclass
class Run:
    url: str
    chats: list[Row]
    alone: list[str] = field(default_factory=list)
    over: threading.Event = field(default_factory=threading.Event)
    outcomes: list[str] = field(default_factory=list)
    lines: list[float] = field(default_factory=list)
    """When each thought and reply reached a client, whether or not it stayed for the rest."""
    answers: list[float] = field(default_factory=list)


def connect(url: str) -> httpx.Client:
    return httpx.Client(base_url=f"{url}/api/v1/", timeout=1800, trust_env=False)


@contextmanager
def server(options: list[str]) -> Iterator[tuple[str, psutil.Process]]:
    command = [sys.executable, "-m", "tactful", "serve", "--port=0", "--no-browser", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            for line in process.stderr or ():
                said += line
                if line.startswith("Ready"):
                    break
            else:
                sys.exit(said)
            relay = threading.Thread(target=sys.stderr.writelines, args=[process.stderr])
            relay.start()
            yield re.findall(r"http://\S+", said)[0], psutil.Process(process.pid)
        finally:
            process.terminate()
        relay.join()


def ask(run: Run, http: httpx.Client, chat: Row, name: str, hang_up: bool) -> Suggestion | None:
    """The other person is called `name`, which the answer must give back. None on hanging up."""
    them = chat["turns"][-1]["speaker"]
    turns = [t | {"speaker": name} if t["speaker"] == them else t for t in chat["turns"]]
    body = {"turns": turns, "me": chat["me"], "stream": True}
    streamed = []
    with http.stream("POST", "suggest", json=body) as response:
        for line in response.raise_for_status().iter_lines():
            if not line.startswith("data: "):
                continue
            event = json.loads(line[6:])
            if event["type"] == "error":
                raise ValueError(event["error"]["message"])
            if event["type"] == "feeling" and event["feeling"]["speaker"] != name:
                raise ValueError("another client's reading")
            if event["type"] in ("thought", "reply"):
                run.lines.append(time.monotonic())
                streamed.append(event[event["type"]])
                if hang_up or run.over.is_set():
                    return None
            if event["type"] == "done":
                result = event["result"]
                if streamed != result["thoughts"] + result["replies"] or len(streamed) < 4:
                    raise ValueError("a result that is not what was streamed")
                run.answers.append(time.monotonic())
                return Suggestion.model_validate(result)
    raise ValueError("a stream that ended early")


def wording(answer: Suggestion) -> str:
    return " ".join([t.answer for t in answer.thoughts] + [r.text for r in answer.replies])


def judge(run: Run, number: int, answer: Suggestion) -> str:
    if (said := wording(answer)) == run.alone[number]:
        return "right, word for word as alone"
    likeness = [SequenceMatcher(None, said, alone, autojunk=False).ratio() for alone in run.alone]
    if max(likeness) > max(likeness[number], SAME_ANSWER):
        raise ValueError("another chat's answer")
    return "right, in other words"


def client(run: Run, number: int) -> None:
    with connect(run.url) as http:
        for attempt in count():
            if run.over.is_set():
                return
            wait = 0
            try:
                name, hang_up = f"Person {number}.{attempt}", number % 4 == 3
                answer = ask(run, http, run.chats[number], name, hang_up)
                outcome = judge(run, number, answer) if answer else "hung up"
            except (httpx.HTTPError, ValueError) as error:
                refusal = error.response if isinstance(error, httpx.HTTPStatusError) else None
                if refusal and refusal.status_code == 429:
                    outcome, wait = "429", int(refusal.headers["Retry-After"])
                else:
                    outcome, wait = f"WRONG: {str(error).partition(chr(10))[0]}", 1
            if not (run.over.is_set() and outcome == "hung up"):
                run.outcomes.append(outcome)
            run.over.wait(wait)


def timed(http: httpx.Client, route: str, body: Row | None = None) -> float:
    started = time.monotonic()
    http.request("POST" if body else "GET", route, json=body).raise_for_status()
    return time.monotonic() - started


def rates(run: Run, start: float, end: float) -> tuple[float, float]:
    answers, lines = (sum(start <= t <= end for t in times) for times in (run.answers, run.lines))
    return answers * 60 / (end - start), lines * 60 / (end - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--clients", type=int, default=16)
    options, for_server = parser.parse_known_args()
    chats = [row for row in read_rows(CHATS) if row["turns"][-1]["speaker"] != row["me"]]
    if not 1 <= options.clients <= len(chats):
        parser.error(f"--clients must be from 1 to {len(chats)}")

    with server(for_server) as (url, process), connect(url) as http:
        run, start = Run(url, chats[: options.clients]), time.monotonic()
        for chat in run.chats:
            answer = ask(run, http, chat, "Person", hang_up=False)
            run.alone.append(wording(answer) if answer else "")
        alone = rates(run, start, time.monotonic())

        memory: list[float] = []
        waits: dict[str, list[float]] = {"health": [], "check": []}
        with ThreadPoolExecutor(options.clients) as pool:
            start = time.monotonic()
            end = start + options.minutes * 60
            clients = pool.map(client, [run] * options.clients, range(options.clients))
            try:
                while not memory or time.monotonic() < end:
                    memory.append(process.memory_info().rss / 1e6)
                    waits["health"].append(timed(http, "health"))
                    draft = {"text": f"Please send invoice {len(memory)} by Friday."}
                    waits["check"].append(timed(http, "check", draft))
                    time.sleep(min(10, options.minutes * 2))
            finally:
                run.over.set()
            list(clients)
        together = rates(run, start, end)

    third = max(1, len(memory) // 3)
    early, late = statistics.median(memory[:third]), statistics.median(memory[-third:])
    print(f"{options.clients} clients for {options.minutes:g} minutes")
    for outcome, times in sorted(Counter(run.outcomes).items()):
        print(f"  {times:5} {outcome}")
    print(f"Memory: {early:.0f} MB in the first third, {late:.0f} in the last")
    for what, one, many in zip(("Answers", "Thoughts and replies"), alone, together, strict=True):
        print(f"{what} a minute: {many:.1f}, and {one:.1f} with one client ({many / one:.2f}x)")
    for route, seconds in waits.items():
        print(f"{route}: median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s")
    verdicts = {
        "Only right answers or 429s": any(o.startswith("right") for o in run.outcomes)
        and not any(o.startswith("WRONG") for o in run.outcomes),
        "Flat memory": late <= early * (1 + FLAT),
        "More answers a minute than one client": together[0] > alone[0],
    }
    for claim, holds in verdicts.items():
        print(f"{claim}: {'yes' if holds else 'NO'}")
    sys.exit(not all(verdicts.values()))


if __name__ == "__main__":
    main()
