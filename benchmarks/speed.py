"""Tactful beside two peers on the same base model, warm, in one run: `python -m benchmarks.speed`.

Each peer gets the five steps in one prompt and writes until it has finished, which gives one reply.
llama.cpp's peer uses the very same weights file, with its instructions cached.
"""

import argparse
import statistics
import subprocess
import sys
import threading
import time
import timeit
import warnings
from collections.abc import Callable
from pathlib import Path

import psutil

from tactful import Assistant
from tactful.runtimes.catalog import find_model
from tactful.runtimes.hub import fetch
from tactful.runtimes.loading import load_runtime
from tactful.runtimes.protocol import Prompt, Sampling, Usage
from tactful.settings import Settings
from training.corpus_files import Row, read_rows

CASES = Path(__file__).with_name("cases") / "fresh"
PEER_TOKENS = 512
# Of `light`: the weights in its layers, and the size of its file.
WEIGHTS, WEIGHT_BYTES = 1.61e9, 1.015e9
INSTRUCTIONS = """You help people answer messages with emotional intelligence: know your own \
feelings, manage them, stay motivated to help, recognise the other person's feelings and \
look after the relationship. Work through these steps for the conversation, writing out each one.
Step 1: Say what the conversation is about.
Step 2: Say what the other person feels, and why.
Step 3: Say what I feel, and why.
Step 4: Think about how I can respond with empathy.
Step 5: Write my response, following the steps above."""


def peer_prompt(row: Row) -> Prompt:
    chat = "\n".join(f"{turn['speaker']}: {turn['text']}" for turn in row["turns"])
    return Prompt(INSTRUCTIONS, f"I am {row['me']}.\n{chat}", "Step 1:", adapted=False)


def measure(name: str, run: Callable[[Row], object], rows: list[Row], usage: Usage) -> float:
    """Print and return the mean seconds a row."""
    read, written, started = usage.read, usage.written, time.perf_counter()
    for row in rows:
        run(row)
    seconds = (time.perf_counter() - started) / len(rows)
    read, written = (usage.read - read) // len(rows), (usage.written - written) // len(rows)
    print(f"{name:<36}{seconds:7.2f} s {read:5} read {written:5} written", flush=True)
    return seconds


def follow_ups(assistant: Assistant, chat: Row, usage: Usage) -> None:
    """What a user does next with the chat that was just answered."""
    more = [
        {"speaker": chat["me"], "text": "I'm listening."},
        {"speaker": chat["turns"][-1]["speaker"], "text": "I just don't know what to do now."},
    ]
    for name, turns, options in [
        ("  then another tone", chat["turns"], {"tone": "reassurance"}),
        ("  then another situation", chat["turns"], {"situation": "worry"}),
        ("  then one more exchange", chat["turns"] + more, {}),
    ]:
        measure(
            name,
            lambda row: assistant.suggest(**row),
            [{"turns": turns, "me": chat["me"]} | options],
            usage,
        )


def hardware_limit() -> None:
    """Writing streams every weight once a token, and reading multiplies by each in 8 bits."""
    import torch

    def fastest(run: Callable[[], object]) -> float:
        return min(timeit.repeat(run, number=1, repeat=4))

    block = torch.ones(2**14, 2**14)
    bandwidth = block.nbytes / fastest(block.sum)
    with warnings.catch_warnings(action="ignore"):
        packed = torch.ops.quantized.linear_prepack(
            torch.quantize_per_tensor(torch.randn(8192, 2048), 0.03, 0, torch.qint8), None
        )
    tokens = torch.randn(256, 2048)
    products = (
        256
        * 2048
        * 8192
        / fastest(lambda: torch.ops.quantized.linear_dynamic(tokens, packed, True))
    )
    print(
        f"memory {bandwidth / 1e9:.0f} GB/s: up to {bandwidth / WEIGHT_BYTES:.0f} tokens/s written"
    )
    print(f"int8 {products * 2 / 1e9:.0f} GOP/s: at most {products / WEIGHTS:.0f} tokens/s read")


def tactful(chats: list[Row]) -> tuple[float, float]:
    drafts = [r for r in read_rows(CASES / "drafts.jsonl") if 22 <= len(r["text"].split()) <= 28]
    firsts: dict[str, list[float]] = {"feeling": [], "reply": []}
    with Assistant(model="light", runtime="llama.cpp") as assistant:
        assistant.load()
        usage = assistant.models.runtime().usage

        def suggest(row: Row) -> None:
            started, waiting = time.perf_counter(), set(firsts)
            for event in assistant.suggest_stream(row["turns"], me=row["me"]):
                if event.type in waiting:
                    waiting.remove(event.type)
                    firsts[event.type].append(time.perf_counter() - started)

        suggesting = measure("suggest, three replies", suggest, chats, usage)
        for kind, times in firsts.items():
            print(f"{'  first ' + kind:<36}{statistics.mean(times):7.2f} s")
        follow_ups(assistant, chats[-1], usage)
        hostile = [row for row in drafts if assistant.check(row["text"]).spans]
        assistant.models.forget()
        rewriting = measure(
            f"rewrite, 25 words ({len(hostile)} drafts)",
            lambda row: assistant.rewrite(row["text"]),
            hostile,
            usage,
        )
        last_turns = [row["turns"][-1] for row in chats]
        assistant.models.forget()
        checking = measure("check", lambda turn: assistant.check(turn["text"]), last_turns, usage)
        print(f"  check: {checking * 1000:.0f} ms")
        print(f"  memory: {psutil.Process().memory_info().rss / 1e9:.2f} GB")
    return suggesting, rewriting


def llama_cpp_peer(chats: list[Row]) -> float:
    runtime = load_runtime(Settings(model="light-base", runtime="llama.cpp"), lambda *_: None)

    def answer(row: Row, tokens: int = PEER_TOKENS) -> None:
        list(runtime.generate([peer_prompt(row)], Sampling(tokens, stop=()), threading.Event()))

    answer({"me": "", "turns": []}, 1)
    seconds = measure("llama.cpp, one prompt", answer, chats, runtime.usage)
    runtime.close()
    return seconds


def transformers_peer(chats: list[Row]) -> float:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from tactful.runtimes.encoding import PromptEncoder
    from training.loop import FROZEN

    folder, usage = fetch(find_model("light-base"), lambda *_: None), Usage()
    encode = PromptEncoder.of(AutoTokenizer.from_pretrained(folder))
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=FROZEN)  # The faster here.

    def answer(row: Row, tokens: int = PEER_TOKENS) -> None:
        import torch

        prompt = torch.tensor([encode(peer_prompt(row))])
        output = model.generate(prompt, max_new_tokens=tokens)
        usage.read += prompt.shape[1]
        usage.written += output.shape[1] - prompt.shape[1]

    answer(chats[0], 1)
    return measure(f"transformers {model.dtype}, one prompt", answer, chats, usage)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=8)
    parser.add_argument("--slow-chats", type=int, default=2, help="for the transformers peer")
    options = parser.parse_args()
    rows = read_rows(CASES / "conversations.jsonl")
    chats = rows[:: len(rows) // options.chats][: options.chats]

    def show_help(_: Row) -> None:
        subprocess.run([sys.executable, "-m", "tactful", "--help"], capture_output=True, check=True)

    measure("tactful --help", show_help, chats, Usage())
    suggesting, rewriting = tactful(chats)
    peer = llama_cpp_peer(chats)
    print(f"  suggest is {peer / suggesting:.1f}x as fast, rewrite {peer / rewriting:.1f}x")
    if options.slow_chats:
        peer = transformers_peer(chats[: options.slow_chats])
        print(f"  suggest is {peer / suggesting:.1f}x as fast")
    hardware_limit()


if __name__ == "__main__":
    main()
