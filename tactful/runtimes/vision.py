"""The vision-language model that says what a picture shows. It always runs on this machine."""

import re
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Lock
from typing import Any

import torch
from PIL.Image import Image
from transformers import AutoModelForImageTextToText, AutoProcessor, StoppingCriteriaList
from transformers.utils import logging

from tactful.errors import CancelledError
from tactful.runtimes.torch_checkpoint import memory_errors

MAX_TOKENS = 40
_SENTENCE_END = re.compile(r"\b[a-z]+\.$")  # Not "St." or "U.S."


class VisionModel:
    def __init__(self, folder: Path, threads: int) -> None:
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        torch.set_num_threads(threads)
        device, dtype = ("cuda", "auto") if torch.cuda.is_available() else ("cpu", torch.float32)
        self._processor: Any = AutoProcessor.from_pretrained(folder)  # type: ignore[no-untyped-call]
        # SmolVLM would also read 16 tiles of each picture, at two seconds a tile on a CPU.
        self._processor.image_processor.do_image_splitting = device == "cuda"
        with memory_errors():
            self._model: Any = AutoModelForImageTextToText.from_pretrained(
                folder, dtype=dtype, device_map=device
            )
        self._in_use = Lock()

    def __call__(
        self, frames: Sequence[Image], question: str, lead: str, cancel: Event
    ) -> list[str]:
        content = [{"type": "image"}, {"type": "text", "text": question}]
        asked = self._processor.apply_chat_template(
            [{"role": "user", "content": content}], add_generation_prompt=True
        )
        texts = [f"{asked.rstrip(' ')} {lead}"] * len(frames)

        def finished(tokens: torch.Tensor, *_: object, **__: object) -> torch.Tensor:
            endings = self._processor.batch_decode(tokens[:, -4:])
            ended = [cancel.is_set() or bool(_SENTENCE_END.search(text)) for text in endings]
            return torch.tensor(ended, device=tokens.device)

        with self._in_use, memory_errors():
            inputs = self._processor(
                text=texts, images=[[frame] for frame in frames], return_tensors="pt"
            ).to(self._model.device, self._model.dtype)
            written = self._model.generate(
                **inputs,
                max_new_tokens=MAX_TOKENS,
                do_sample=False,
                stopping_criteria=StoppingCriteriaList([finished]),
            )
        if cancel.is_set():
            raise CancelledError
        new = written[:, inputs["input_ids"].shape[1] :]
        return [lead + text for text in self._processor.batch_decode(new, skip_special_tokens=True)]
