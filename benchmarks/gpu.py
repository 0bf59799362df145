"""A suggestion on a GPU: the engine against plain `generate` with the five steps in one prompt.

    python -m benchmarks.gpu [--quantize nf4]

The model has Qwen3-8B's shape and random weights, which cost the same time and memory as real ones
and need no download. Both methods are made to write the same number of tokens. It takes 16 GB of
temporary disk space, and a card that holds the bf16 model.
"""

import argparse
import gc
import statistics
import tempfile
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, NoReturn

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerFast

from tactful.chats import Turn
from tactful.engine.playbook import PACKAGE, Playbook, template
from tactful.engine.requests import SuggestRequest
from tactful.engine.rules import HouseRules
from tactful.engine.suggest import SuggestJob
from tactful.engine.workbench import Workbench
from tactful.runtimes.encoding import PromptEncoder
from tactful.runtimes.precision import GB, Precision
from tactful.runtimes.protocol import Piece, Prompt, Runtime, Sampling, Signals
from tactful.runtimes.torch_checkpoint import read_weights
from tactful.runtimes.transformers import load_transformers

QWEN3_8B = {
    "vocab_size": 151_936,
    "hidden_size": 4096,
    "intermediate_size": 12_288,
    "num_hidden_layers": 36,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "tie_word_embeddings": False,
}
CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n"
    "{% endfor %}<|im_start|>assistant\n"
    "{% if enable_thinking is false %}<think>\n\n</think>\n\n{% endif %}"
)
THOUGHT_TOKENS, REPLY_TOKENS, REPLIES = (12, 6, 8, 7, 9), 21, 3
OUTPUT_TOKENS = sum(THOUGHT_TOKENS) + REPLIES * REPLY_TOKENS
RUNS = 7
# What is left of an 8 GB card after the CUDA context and a desktop.
NF4_ALLOWANCE = 7 * GB


class Figures(NamedTuple):
    seconds: list[float]
    read: float
    """Prompt tokens a suggestion."""


class ForcedLengths:
    """A runtime that writes the typical number of tokens at each step of one suggestion."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._lengths = [*THOUGHT_TOKENS, REPLY_TOKENS]
        self.adapted, self.usage, self.jobs_at_once = runtime.adapted, runtime.usage, 1
        self.score, self.count, self.close = runtime.score, runtime.count, runtime.close

    def generate(
        self, prompts: Sequence[Prompt], sampling: Sampling, cancel: Event
    ) -> Generator[Piece, None, None]:
        if not self._lengths:  # Nonsense fails the checks, but neither method gets a second try.
            return
        length = self._lengths.pop(0)
        forced = replace(sampling, max_tokens=length, stop=())
        for piece in self._runtime.generate(prompts, forced, cancel):
            # Random tokens do not survive decoding, so the next step reads as many plain ones.
            if piece.end:
                yield Piece(piece.stream, " you" * length, "stop")


def write_random_model(folder: Path, architecture: str, **shape: Any) -> None:
    """The tokenizer learns the playbook's words, so prompts are about their real length."""
    words = ByteLevelBPETokenizer()
    texts = [file.read_text(encoding="utf-8") for file in sorted(PACKAGE.glob("*/*.yaml"))]
    words.train_from_iterator(
        texts,
        vocab_size=shape["vocab_size"],
        min_frequency=1,
        show_progress=False,
        special_tokens=["<|im_start|>", "<|im_end|>"],
    )
    tokenizer = PreTrainedTokenizerFast(  # type: ignore[no-untyped-call]
        tokenizer_object=words._tokenizer, eos_token="<|im_end|>", chat_template=CHAT_TEMPLATE
    )
    tokenizer.save_pretrained(folder)
    end = tokenizer.eos_token_id
    config = AutoConfig.for_model(architecture, bos_token_id=None, eos_token_id=end, **shape)
    torch.manual_seed(0)
    with torch.device("cuda" if torch.cuda.is_available() else "cpu"):
        model = AutoModelForCausalLM.from_config(  # type: ignore[no-untyped-call]
            config, dtype=torch.bfloat16
        )
    model.lm_head.weight.data[end] = 0  # So that no answer ends early.
    model.save_pretrained(folder, max_shard_size="4GB")


def chats(playbook: Playbook, count: int) -> list[list[str]]:
    """Each is new to the cache, and is three of the playbook's examples end to end."""
    examples = [e["chat"] for group in playbook.examples.values() for e in group if "chat" in e]
    return [[line for chat in examples[3 * n : 3 * n + 3] for line in chat] for n in range(count)]


def time_engine(runtime: Runtime, playbook: Playbook, runs: int) -> Figures:
    def suggest(lines: list[str]) -> tuple[int, int]:
        turns = [Turn(speaker=s, text=text) for s, text in (x.split(": ", 1) for x in lines)]
        job = SuggestJob(SuggestRequest.of(turns=turns, me="Me", count=REPLIES), playbook)
        forced, before = ForcedLengths(runtime), replace(runtime.usage)
        bench = Workbench(playbook, HouseRules(facts=[]), lambda: forced, _calm, _unused, _unused)
        list(job.run(bench, Event()))
        return runtime.usage.read - before.read, runtime.usage.written - before.written

    return _timed(suggest, chats(playbook, runs + 1))


def time_plain(folder: Path, precision: Precision, playbook: Playbook, runs: int) -> Figures:
    model = read_weights(folder, precision)
    encode = PromptEncoder.of(AutoTokenizer.from_pretrained(folder))
    steps = [
        template(pool[0]).render(tone="empathy") for pool in playbook.pools["suggest"].values()
    ]

    def suggest(lines: list[str]) -> tuple[int, int]:
        prompt = encode(Prompt(playbook.jobs["suggest"].text, "\n".join([*lines, *steps])))
        tokens = torch.tensor([prompt], device=model.device)
        [output] = model.generate(tokens, max_new_tokens=OUTPUT_TOKENS, do_sample=False).tolist()
        return len(prompt), len(output) - len(prompt)

    return _timed(suggest, chats(playbook, runs + 1))


def _calm(text: str) -> Signals:
    """Stands in for the small encoder, which screens long messages on the CPU."""
    return Signals(hostile=0, danger=0, kind="", tokens=[])


def _unused(*_: object) -> NoReturn:
    raise RuntimeError("A suggestion is not expected to embed or see anything.")


def _timed(suggest: Callable[[list[str]], tuple[int, int]], each: Iterable[list[str]]) -> Figures:
    """The first chat only warms up."""
    seconds, reads = [], []
    for lines in each:
        started = time.perf_counter()
        read, written = suggest(lines)
        seconds.append(time.perf_counter() - started)
        reads.append(read)
        if written != OUTPUT_TOKENS:
            raise RuntimeError(f"{written} tokens were written instead of {OUTPUT_TOKENS}.")
    return Figures(seconds[1:], statistics.mean(reads[1:]))


def compare(folder: Path, precision: Precision, playbook: Playbook) -> str:
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    total = torch.cuda.mem_get_info()[1]
    allowed = NF4_ALLOWANCE if precision == "nf4" else total
    torch.cuda.set_per_process_memory_fraction(min(allowed / total, 1.0))
    runtime = load_transformers(folder, None, precision, torch.get_num_threads())
    ours = time_engine(runtime, playbook, RUNS)
    outside_torch = total - torch.cuda.mem_get_info()[0] - torch.cuda.memory_reserved()
    peak = torch.cuda.max_memory_reserved() + outside_torch
    runtime.close()
    torch.cuda.set_per_process_memory_fraction(1.0)
    plain = time_plain(folder, precision, playbook, RUNS)
    speed_up = statistics.median(plain.seconds) / statistics.median(ours.seconds)
    cells = [precision, _cell(plain), _cell(ours), f"{speed_up:.1f}x", f"{peak / GB:.1f} GB"]
    return f"| {' | '.join(cells)} |"


def _cell(figures: Figures) -> str:
    seconds = figures.seconds
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    return f"{statistics.median(seconds):.2f} s ({spread}), {figures.read:.0f} tokens read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quantize", action="append", choices=["bf16", "8bit", "nf4"])
    precisions = parser.parse_args().quantize or ["nf4", "8bit", "bf16"]
    if not torch.cuda.is_available():
        parser.error("this benchmark needs a CUDA card")
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}, ", end="")
    print(f"transformers {transformers.__version__}. Median of {RUNS} chats.\n")
    print("| Precision | Plain generate | Tactful | Speed-up | Tactful's peak memory |")
    print("|---|---|---|---|---|")
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    with tempfile.TemporaryDirectory() as folder:
        write_random_model(Path(folder), "qwen3", **QWEN3_8B)
        for precision in precisions:
            print(compare(Path(folder), precision, Playbook()), flush=True)


if __name__ == "__main__":
    main()
