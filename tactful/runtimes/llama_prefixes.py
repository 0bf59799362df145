"""Fixed prompts as llama.cpp has read them, kept on disk. They hold no user's text."""

import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tactful.errors import ModelError
from tactful.runtimes.gguf_cache import checksum
from tactful.runtimes.llama_server import LlamaServer

# A shorter prompt is read again about as fast as it is restored.
WORTH_KEEPING = 32
MOST_BYTES = 1_000_000_000


class SavedPrefixes:
    def __init__(self, server: LlamaServer, folder: Path, model: list[object]) -> None:
        """`model` is everything besides the tokens that the saved numbers depend on."""
        self._server, self._folder, self._model = server, folder, model
        self._one_at_a_time = threading.Lock()  # The second to want a prefix gets the first's.

    def load(
        self, slot: int, tokens: list[int], adapted: bool, read: Callable[[list[int]], None]
    ) -> None:
        """Leave the slot holding the tokens. `read` has it read some, in place of what it held."""
        if len(tokens) < WORTH_KEEPING:
            return
        key = hashlib.sha256(repr([*self._model, adapted, tokens]).encode()).hexdigest()[:24]

        def named(file: Path) -> Path:
            return self._folder / f"{key}-{checksum(file).decode()}.bin"

        with self._one_at_a_time:
            for saved in self._folder.glob(f"{key}-*.bin"):
                with suppress(ModelError, OSError):
                    if saved == named(saved):  # A damaged file would make llama.cpp abort.
                        read(tokens[:1])  # Changing a slot's adapter empties it, so that is first.
                        self._act(slot, "restore", saved)
                        saved.touch()
                        return
                    saved.unlink()
            read(tokens)
            partial = self._folder / f"{key}.{os.getpid()}"
            with suppress(ModelError, OSError):  # On a full disk, it is only slower.
                self._folder.mkdir(parents=True, exist_ok=True)
                try:
                    self._act(slot, "save", partial)
                    partial.replace(named(partial))
                finally:
                    partial.unlink(missing_ok=True)
                self._prune()

    def _act(self, slot: int, action: str, file: Path) -> None:
        self._server.call(f"/slots/{slot}?action={action}", {"filename": file.name})

    def _prune(self) -> None:
        kept = 0
        for file in sorted(self._folder.glob("*.bin"), key=lambda file: -file.stat().st_mtime):
            if (kept := kept + file.stat().st_size) > MOST_BYTES:
                file.unlink()
