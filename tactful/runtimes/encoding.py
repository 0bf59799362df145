"""Prompts to tokens, with the user's text kept apart from the chat template's."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tactful.errors import ModelError
from tactful.runtimes.protocol import Prompt

Messages = list[dict[str, str]]
_SYSTEM, _USER = "TACTFULSYSTEM", "TACTFULUSER"
BREAK = "\u200b"
# The first character of <|im_end|>, <｜User｜>, </s>, <start_of_turn>, [INST] and their kind.
_MARKER = re.compile(r"<(?=[|｜]|[^\s<>]{1,40}>)|\[(?=/?[gs]?[A-Z_]{3,40}\])")


class PromptEncoder:
    """Renders the model's template once, around markers, so that it never sees a message."""

    def __init__(
        self, render: Callable[[Messages], str], tokenize: Callable[[str, bool], list[int]]
    ) -> None:
        """`tokenize(text, special)` reads special tokens only if `special` is true."""
        frame = render([{"role": "system", "content": _SYSTEM}, {"role": "user", "content": _USER}])
        parts = re.split(f"{_SYSTEM}|{_USER}", frame)
        if len(parts) != 3:
            raise ModelError(
                "This model's chat template does not take a system and a user message.",
                "Choose an instruction-tuned model with --model.",
            )
        self._frame = [tokenize(part, True) for part in parts]
        self.text = lru_cache(maxsize=256)(lambda text: tokenize(text, False))

    @classmethod
    def of(cls, tokenizer: Any) -> "PromptEncoder":
        """The encoder of a transformers tokenizer."""
        return cls(
            lambda messages: tokenizer.apply_chat_template(
                messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
            ),
            lambda text, special: tokenizer.encode(
                text, add_special_tokens=False, split_special_tokens=not special
            ),
        )

    def fixed(self, prompt: Prompt) -> list[int]:
        """The tokens before the first that a user wrote."""
        return [*self._frame[0], *self.text(prompt.system), *self._frame[1]]

    def __call__(self, prompt: Prompt) -> list[int]:
        return [
            *self.fixed(prompt),
            *self.text(prompt.user),
            *self._frame[2],
            *self.text(prompt.notes),
        ]


def defused(text: str) -> str:
    """For a tokenizer that cannot be told to ignore special tokens: each is broken invisibly."""
    return _MARKER.sub(rf"\g<0>{BREAK}", text)


def shared_length(*sequences: list[int]) -> int:
    """How many tokens all the sequences start with."""
    for length, column in enumerate(zip(*sequences, strict=False)):
        if len(set(column)) > 1:
            return length
    return min(map(len, sequences))
