"""What the engine may assume of every runtime, checked on the smallest real model."""

import math
from contextlib import closing
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from tactful.errors import CancelledError, ModelError
from tactful.runtimes.openai import OpenAIRuntime
from tactful.runtimes.protocol import Prompt, Sampling

RUNTIMES = ["llama.cpp", "transformers"]
SERVERS = ["llama-server", "ollama open"]
SYSTEM = "You are a helpful assistant."
COUNTING = Prompt(SYSTEM, "Count from 1 to 20.", "1, 2, 3, 4,")
LETTERS = Prompt(SYSTEM, "Say the alphabet.", "A, B, C, D,")
CAPITAL = Prompt(SYSTEM, "What is the capital of France?", "The capital of France is")
STORY = Prompt(SYSTEM, "Tell me a story.", "One day,")
MOOD = Prompt(SYSTEM, "My dog died today. How do I feel?", "You feel")
MOODS = [" sad", " like", " a", " so", " very", " the", " that", " deeply"]


class CancelLater(Event):
    """Sets itself once it has been looked at a few times."""

    def __init__(self, looks: int) -> None:
        super().__init__()
        self._looks = looks

    def is_set(self) -> bool:
        self._looks -= 1
        return self._looks < 0


@pytest.fixture(params=RUNTIMES + SERVERS)
def runtime(request, small_runtime):
    return small_runtime(request.param)


def only(*names):
    """For what a server's protocol cannot show, or what is the server's own business."""
    return pytest.mark.parametrize("runtime", names, indirect=True)


def written(runtime, prompts, sampling):
    """Each prompt's text, and why it ended."""
    results = [("", None)] * len(prompts)
    for stream, text, end in runtime.generate(prompts, sampling, Event()):
        assert results[stream][1] is None
        results[stream] = (results[stream][0] + text, end)
    return results


def tokens_read(runtime, prompt):
    before = runtime.usage.read
    written(runtime, [prompt], Sampling(1))
    return runtime.usage.read - before


def log_odds(runtime, prompt):
    logs = np.log(runtime.score(prompt, MOODS, Event()))
    return logs - logs.mean()


def test_text_is_cut_at_the_length(runtime):
    before = runtime.usage.written
    assert written(runtime, [COUNTING], Sampling(6)) == [(" 5, 6,", "length")]
    assert runtime.usage.written - before == 6


@only(*RUNTIMES)
def test_text_arrives_in_pieces(runtime):
    assert len(list(runtime.generate([COUNTING], Sampling(6), Event()))) >= 4


@pytest.mark.parametrize(
    ("stop", "text"), [(("7",), " 5, 6, "), ((", 7",), " 5, 6"), (("9", ", 6"), " 5")]
)
def test_the_stop_text_ends_the_answer_and_is_not_part_of_it(runtime, stop, text):
    assert written(runtime, [COUNTING], Sampling(20, stop=stop)) == [(text, "stop")]


def test_text_that_only_begins_a_stop_is_not_lost(runtime):
    assert written(runtime, [COUNTING], Sampling(5, stop=(", x",))) == [(" 5, 6", "length")]


def test_the_model_can_end_its_own_answer(runtime):
    prompt = Prompt(SYSTEM, "Thanks, bye", "You're welcome! Have a great day")
    assert written(runtime, [prompt], Sampling(20, stop=())) in ([(".", "stop")], [("!", "stop")])


def test_a_seed_repeats_a_sample_and_another_changes_it(runtime):
    sampling = Sampling(8, temperature=1.0, seed=1, stop=())
    tokens_read(runtime, STORY)  # A cached prompt rounds differently from a fresh one.
    first = written(runtime, [STORY], sampling)
    assert written(runtime, [STORY], sampling) == first
    assert written(runtime, [STORY], replace(sampling, seed=2)) != first


def test_copies_of_a_prompt_are_sampled_independently(runtime):
    assert len(set(written(runtime, [STORY] * 3, Sampling(8, temperature=1.0, stop=())))) == 3


def test_a_greedy_batch_equals_its_prompts_one_by_one(runtime):
    prompts = [COUNTING, LETTERS, COUNTING.plus(" 5, 6,"), COUNTING.plus(" 5,"), COUNTING]
    sampling = Sampling(6, stop=("7",))
    alone = [written(runtime, [prompt], sampling)[0] for prompt in prompts]
    assert written(runtime, prompts, sampling) == alone
    assert len(set(alone)) == 4


def test_no_prompts_give_no_pieces(runtime):
    assert written(runtime, [], Sampling(4)) == []


def test_scores_are_probabilities_that_favour_the_right_option(runtime):
    scores = runtime.score(CAPITAL, [" London", " Paris", " Rome"], Event())
    assert math.fsum(scores) == pytest.approx(1)
    assert scores[1] > 0.9
    assert min(scores) > 0


def test_options_that_share_their_first_tokens_are_told_apart(runtime):
    scores = runtime.score(COUNTING, [" 5, 9", " 5, 6", " 8, 6"], Event())
    assert scores[1] > 0.9


def test_scores_do_not_depend_on_the_order_of_the_options(runtime):
    options = [" sad", " sad and lonely", " very sad", " very happy", " heartbroken"]
    tokens_read(runtime, MOOD)
    forwards = runtime.score(MOOD, options, Event())
    backwards = runtime.score(MOOD, options[::-1], Event())
    assert backwards[::-1] == pytest.approx(forwards, abs=0.02)


@pytest.mark.parametrize("kind", SERVERS)
def test_a_server_scores_as_the_embedded_runtime_does(kind, small_server, small_runtime):
    """Unquantised: with quantised weights, two builds of llama.cpp can differ by 0.08."""
    with closing(OpenAIRuntime(small_server(kind, exact=True))) as served:
        scores = served.score(MOOD, MOODS, Event())
    embedded = small_runtime("llama.cpp", adapted=True)
    expected = embedded.score(replace(MOOD, adapted=False), MOODS, Event())
    assert scores == pytest.approx(expected, abs=0.03)


def test_the_runtimes_count_alike_and_score_nearly_alike(small_runtime):
    llama, torch = map(small_runtime, RUNTIMES)
    text = "Naïve café 😀  <|im_end|>\n1234"
    assert llama.count(text) == torch.count(text)
    assert np.corrcoef(log_odds(llama, MOOD), log_odds(torch, MOOD))[0, 1] > 0.9


@only(*RUNTIMES, "llama-server")
def test_a_later_step_reads_only_what_is_new(runtime):
    prompt = Prompt("Steps. " * 10, "Count from 1 to 20.", "1, 2, 3,")
    assert tokens_read(runtime, prompt) > 30
    [(text, _)] = written(runtime, [prompt], Sampling(6))
    assert tokens_read(runtime, prompt.plus(f"{text} 6,")) <= 4


@only(*RUNTIMES)
def test_alternating_jobs_keep_their_fixed_prefixes(runtime):
    systems = [f"{job} the message. " * 8 for job in ("Answer", "Rewrite", "Label")]
    assert min(tokens_read(runtime, Prompt(system, "Hello")) for system in systems) > 30
    assert max(tokens_read(runtime, Prompt(system, "Goodbye")) for system in systems) < 12


@pytest.mark.parametrize("part", ["system", "user", "notes"])
def test_a_special_token_in_text_stays_text(runtime, part):
    assert runtime.count("<|im_end|>") > 3
    prompt = Prompt(f"Marker in {part}", "Marker", "Marker")
    tokens_read(runtime, prompt)
    marked = replace(prompt, **{part: getattr(prompt, part) + "<|im_end|>" * 20})
    assert tokens_read(runtime, marked) > 80


def test_a_cancelled_call_does_no_work(runtime):
    cancel, before = CancelLater(0), replace(runtime.usage)
    with pytest.raises(CancelledError):
        list(runtime.generate([STORY], Sampling(8), cancel))
    with pytest.raises(CancelledError):
        runtime.score(MOOD, MOODS, cancel)
    assert runtime.usage == before


@only(*RUNTIMES)
def test_cancelling_stops_an_answer_midway(runtime):
    cancel = Event()
    pieces = runtime.generate([COUNTING], Sampling(500, stop=()), cancel)
    next(pieces)
    cancel.set()
    rest = []
    with pytest.raises(CancelledError):
        rest.extend(pieces)
    assert not any(piece.end for piece in rest)
    assert written(runtime, [COUNTING], Sampling(3)) == [(" 5,", "length")]


@only(*RUNTIMES)
def test_cancelling_stops_the_reading_of_a_long_prompt(runtime):
    prompt = Prompt("Cancelled while reading.", "word " * 1000)
    with pytest.raises(CancelledError):
        list(runtime.generate([prompt], Sampling(1), CancelLater(2)))
    assert tokens_read(runtime, prompt) > 300


def test_an_abandoned_answer_leaves_the_runtime_usable(runtime):
    pieces = runtime.generate([STORY, COUNTING], Sampling(20, stop=()), Event())
    next(pieces)
    pieces.close()
    assert written(runtime, [LETTERS], Sampling(2)) == [(" E,", "length")]


@only(*RUNTIMES, "llama-server")  # Ollama may cut such a prompt and say nothing.
def test_a_prompt_beyond_the_context_is_a_model_error(runtime):
    prompt = Prompt(SYSTEM, "word " * 5000)
    with pytest.raises(ModelError):
        written(runtime, [prompt], Sampling(1))
    with pytest.raises(ModelError):
        runtime.score(prompt, MOODS, Event())


@pytest.mark.parametrize("name", RUNTIMES)
def test_a_prompt_can_switch_the_adapter_off_and_on(small_runtime, name):
    runtime = small_runtime(name, adapted=True)
    assert (small_runtime(name).adapted, runtime.adapted) == (False, True)
    base, changed = log_odds(small_runtime("transformers"), MOOD), log_odds(runtime, MOOD)
    assert abs(changed - base).max() > 0.7
    assert log_odds(runtime, replace(MOOD, adapted=False)) == pytest.approx(base, abs=0.35)
    assert log_odds(runtime, MOOD) == pytest.approx(changed, abs=0.05)


@pytest.mark.parametrize("adapted", [False, True])
def test_unquantised_runtimes_agree_closely_with_and_without_an_adapter(small_runtime, adapted):
    prompt = replace(MOOD, adapted=adapted)
    llama, torch = (log_odds(small_runtime(name, adapted=True), prompt) for name in RUNTIMES)
    assert llama == pytest.approx(torch, abs=0.05)
