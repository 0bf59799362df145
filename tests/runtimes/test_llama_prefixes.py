from contextlib import closing
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from tactful.runtimes.llama_cpp import LlamaCppRuntime
from tactful.runtimes.protocol import Prompt

FIXED = "You name feelings, and you are brief about it. " * 8
PROMPT = Prompt(FIXED, "My zebra Quixote died today.", "You feel")
MOODS = [" sad", " like", " a", " so"]


@pytest.fixture
def ask(small_runtime, small_cache, tmp_path):
    """Start afresh, and give the last prompt's scores and the tokens read for it."""
    small_runtime("llama.cpp", adapted=True)
    [adapter] = (small_cache / "True").glob("adapter-*.gguf")
    [model] = (small_cache / "True").glob("Smol*.gguf")

    def started(*prompts):
        with closing(LlamaCppRuntime(model, adapter, 1, tmp_path)) as runtime:
            for prompt in prompts:
                before, scores = runtime.usage.read, runtime.score(prompt, MOODS, Event())
            return pytest.approx(scores, abs=0.01), runtime.usage.read - before

    return started


@pytest.mark.parametrize("adapted", [True, False])
def test_a_later_start_restores_the_fixed_prompt(ask, adapted):
    prompt = replace(PROMPT, adapted=adapted)
    ask(replace(prompt, adapted=not adapted))
    (first, read), (second, read_again) = ask(prompt), ask(prompt)
    assert first.expected == second
    assert read > 100 and read_again < 30


def test_no_user_text_reaches_the_disk(ask, tmp_path, small_runtime):
    others = [replace(PROMPT, system=str(number)) for number in range(12)]
    chosen = replace(PROMPT, system=f"Self-harm. {FIXED}", private=True)
    ask(*others, chosen, PROMPT)  # Its slot has held a message before.
    [saved] = tmp_path.iterdir()
    tokenize = small_runtime("llama.cpp").server.call
    fixed, private = (
        np.array(tokenize("/tokenize", {"content": text})["tokens"], np.int32).tobytes()
        for text in (FIXED.strip(), " zebra Quixote")
    )
    assert fixed in saved.read_bytes() and private not in saved.read_bytes()


def test_a_damaged_file_is_written_again(ask, tmp_path):
    scores, _ = ask(PROMPT)
    [saved] = tmp_path.iterdir()
    whole = saved.read_bytes()
    saved.write_bytes(whole[: len(whole) // 2])
    assert ask(PROMPT)[0].expected == scores
    assert [file.stat().st_size for file in tmp_path.iterdir()] == [len(whole)]
