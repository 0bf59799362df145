import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tactful.errors import CancelledError
from tactful.runtimes.llama_slots import Slots
from tactful.runtimes.protocol import Prompt, Sampling


def used(slots, fixed_prompt, job, tokens=10):
    with slots.take(fixed_prompt, job, tokens) as slot:
        return slot.number


def test_each_fixed_prompt_returns_to_its_slot():
    slots = Slots(4, 1000, print)
    numbers = [used(slots, prompt, Event()) for prompt in "abab"]
    assert numbers == [0, 1, 0, 1]


def test_a_job_keeps_its_slot_between_steps_until_it_ends():
    slots, first, second = Slots(4, 1000, print), Event(), Event()
    assert [used(slots, "a", job) for job in (first, second, first, second)] == [0, 1, 0, 1]
    first.set()
    assert used(slots, "a", Event()) == 0


def test_a_request_that_would_not_fit_waits_and_can_be_cancelled():
    slots, late = Slots(4, 1000, print), Event()
    late.set()
    with slots.take("a", Event(), 995), pytest.raises(CancelledError):
        used(slots, "a", late)


def test_room_is_made_by_emptying_the_slot_that_was_used_longest_ago():
    erased = []
    slots = Slots(4, 1000, erased.append)
    for prompt in "abac":
        used(slots, prompt, Event(), 400)
    with slots.take("a", Event(), 10) as kept, slots.take("b", Event(), 10) as emptied:
        assert (erased, kept.warm, emptied.warm) == ([1], True, False)


def test_a_new_job_waits_rather_than_empty_the_slot_of_one_between_steps():
    slots, begun, late = Slots(4, 1000, print), Event(), Event()
    used(slots, "a", begun, 600)
    late.set()
    with pytest.raises(CancelledError):
        used(slots, "a", late, 600)


def test_a_short_job_does_not_overtake_a_long_one_that_waits():
    slots, long, short = Slots(4, 1000, print), Event(), Event()
    short.set()
    with ThreadPoolExecutor(1) as pool:
        with slots.take("a", Event(), 400):
            waiting = pool.submit(used, slots, "a", long, 900)
            while not slots._waiting:
                time.sleep(0.01)
            with pytest.raises(CancelledError):
                used(slots, "a", short)
        assert waiting.result() == 0


def test_jobs_side_by_side_each_get_their_own_answer(small_runtime):
    runtime = small_runtime("llama.cpp")

    def echo(word):
        # Together these are more than the cache holds.
        prompt = Prompt("Repeat the word.", f" {word}" * 900, f" {word}" * 8)
        pieces = runtime.generate([prompt], Sampling(3), Event())
        return "".join(piece.text for piece in pieces).split()[0]

    words = ["apple", "river", "stone", "cloud", "horse"]
    with ThreadPoolExecutor(len(words)) as pool:
        assert list(pool.map(echo, words)) == words
