"""Stand-ins for the two models, which answer from a script and record what they were asked."""

import re
import threading
import zlib

import numpy as np

from tactful.errors import CancelledError
from tactful.runtimes.protocol import Piece, Signals, Usage

REPLIES = [
    "I'm sorry I missed dinner.",
    "That must have stung, and I understand why.",
    "Can we find another evening?",
]
THOUGHTS = {
    "They want": "me to show up",
    "because": "I missed dinner",
    "I feel": "guilty because they waited",
    "I need": "the dishes done",
    "It reads as": "insulting",
}
RUDE = re.compile(r"(?i)\b(idiot|lazy slob|what a genius you are)\b")


class ScriptedRuntime:
    """`scores` maps a line's lead to the weights of its words; `replies` are given in turn."""

    jobs_at_once = 1

    def __init__(self, scores=None, replies=REPLIES, adapted=True):
        self.scores = {
            "Danger:": {"none": 1},
            "Situation:": {"fault": 1},
            "In one word, it is about": {"food": 1},
            "Meant:": {"literally": 1},
            "Feeling:": {"hurt": 1},
            **(scores or {}),
        }
        self.replies, self.adapted, self.usage = list(replies), adapted, Usage()
        self.prompts, self.reply_prompts = [], []
        self.hold, self.held, self.cancelled = False, threading.Event(), threading.Event()

    def score(self, prompt, options, cancel):
        self.prompts.append(prompt)
        weights = self.scores.get(prompt.notes.rpartition("\n")[2], {})
        weights = weights(prompt) if callable(weights) else weights
        raw = [weights.get(option.strip(), 0) + 1e-9 for option in options]
        return [weight / sum(raw) for weight in raw]

    def generate(self, prompts, sampling, cancel):
        for stream, prompt in enumerate(prompts):
            self.prompts.append(prompt)
            while self.hold:
                self.held.set()
                if cancel.wait(0.01):
                    self.cancelled.set()
                    raise CancelledError
            if re.search(r'\(\w+\):( \[.*\])?\Z|^(\d\. \(.*\) )?".*\Z', prompt.notes, re.MULTILINE):
                text = self.replies[len(self.reply_prompts) % len(self.replies)]
                self.reply_prompts.append(prompt)
            else:
                known = (text for lead, text in THOUGHTS.items() if prompt.notes.endswith(lead))
                text = next(known, "I missed our dinner")
            yield Piece(stream, " " + text[:5])
            yield Piece(stream, text[5:], "stop")

    def count(self, text):
        return len(text.split())

    def close(self):
        pass


def scripted_sensor(text):
    rude = [match.span() for match in RUDE.finditer(text)]
    tokens = [
        (*word.span(), float(any(a <= word.start() < b for a, b in rude)))
        for word in re.finditer(r"\w+", text)
    ]
    return Signals(0.95 if rude else 0.02, float("end it all" in text), "insult", tokens)


def scripted_embedder(text):
    """Different words are as alike as unrelated ones are to the real encoder."""
    words = ["<s>", *text.split(), "</s>"]
    vectors = np.zeros((len(words), 4096), np.float32)
    vectors[:, 0] = 0.8**0.5
    vectors[range(len(words)), [1 + zlib.crc32(w.encode()) % 4095 for w in words]] = 0.2**0.5
    return vectors
