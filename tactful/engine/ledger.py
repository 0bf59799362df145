"""Where an annotation keeps its finished rows: beside the output, so it resumes, or in memory."""

import base64
import hashlib
import io
import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from filelock import FileLock, Timeout

from tactful.errors import InputError

Entry = dict[str, Any]


class Ledger(Protocol):
    def open(self) -> AbstractContextManager[int]:
        """Gives the number of entries that an earlier run left."""

    def add(self, entry: Entry) -> None: ...

    def entries(self) -> Iterator[Entry]: ...

    def finish(self, write: Callable[[BinaryIO], None]) -> str | None:
        """Store the finished table, or return it in base64."""


class MemoryLedger:
    def __init__(self) -> None:
        self._entries: list[Entry] = []

    @contextmanager
    def open(self) -> Iterator[int]:
        yield 0

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)

    def entries(self) -> Iterator[Entry]:
        return iter(self._entries)

    def finish(self, write: Callable[[BinaryIO], None]) -> str:
        write(file := io.BytesIO())
        return base64.b64encode(file.getvalue()).decode()


class FileLedger:
    """OUTPUT.manifest.json says what is being done, and OUTPUT.progress holds a line a row."""

    def __init__(self, source: Path, output: Path, settings: Callable[[], dict[str, Any]]) -> None:
        """`settings` is asked late, because only loading settles which model is used."""
        if output.suffix.lower() != source.suffix.lower():
            raise InputError("The output has the input's format.", f"End it in {source.suffix}.")
        self._source, self._output = source, output
        sides = [
            Path(f"{output}.{end}") for end in ("progress", "manifest.json", "partial", "lock")
        ]
        self._progress, self._manifest_file, self._partial, self._lock = sides
        for path in (output, *sides):
            with suppress(OSError):  # Not there, or `open` will say why it cannot be written.
                if path.samefile(source):
                    raise InputError(f"{path} would overwrite the input.", "Choose another name.")
        self._stamp = self._input_stamp()
        self._manifest = {"format": 1, "input_sha256": self._input_hash()}
        self._settings = settings

    @contextmanager
    def open(self) -> Iterator[int]:
        try:
            self._refuse_existing()
            self._manifest |= self._settings()
            self._progress.touch()  # FileLock can report an unwritable folder as a held lock.
            with FileLock(self._lock, timeout=0):
                try:
                    yield self._resume()
                finally:
                    self._partial.unlink(missing_ok=True)
        except Timeout as error:
            raise InputError(f"Another run is writing {self._output}.", "Wait for it.") from error
        except OSError as error:
            hint = "Put that right and run it again: finished rows are kept."
            path = error.filename or self._output
            raise InputError(f"Cannot use {path}: {error.strerror}.", hint) from error
        self._lock.unlink(missing_ok=True)

    def add(self, entry: Entry) -> None:
        self._check_input()
        with self._progress.open("ab") as file:
            file.write(json.dumps(entry).encode() + b"\n")

    def entries(self) -> Iterator[Entry]:
        with self._progress.open("rb") as file:
            yield from map(json.loads, file)

    def finish(self, write: Callable[[BinaryIO], None]) -> None:
        self._check_input()
        with self._partial.open("wb") as file:
            write(file)
        self._check_input()
        self._refuse_existing()
        self._partial.replace(self._output)
        self._progress.unlink()

    def _refuse_existing(self) -> None:
        if self._output.exists():
            raise InputError(f"{self._output} already exists.", "Delete it or choose another name.")

    def _resume(self) -> int:
        count = size = 0
        with self._progress.open("r+b") as file:
            with suppress(ValueError):  # A kill or a power cut can leave the end half written.
                for line in file:
                    json.loads(line[: line.index(b"\n")])
                    count, size = count + 1, size + len(line)
            file.truncate(size)
        if count:
            self._compare()
        else:
            self._manifest_file.write_text(json.dumps(self._manifest, indent=2), "utf-8")
        return count

    def _compare(self) -> None:
        try:
            earlier = json.loads(self._manifest_file.read_bytes())
        except (FileNotFoundError, ValueError):
            earlier = {}
        if changed := [key for key, value in self._manifest.items() if earlier.get(key) != value]:
            raise InputError(
                f"The unfinished run for {self._output} had another {', '.join(changed)}.",
                f"Run it as {self._manifest_file.name} says, or delete {self._progress.name}.",
            )

    def _check_input(self) -> None:
        """Before each entry, since one read from an edited file would go to the wrong row."""
        stamp = self._input_stamp()
        if stamp != self._stamp and self._input_hash() != self._manifest["input_sha256"]:
            raise InputError(f"{self._source} changed during the run.", "Restore it and resume.")
        self._stamp = stamp

    def _input_stamp(self) -> tuple[int, int]:
        status = self._source.stat()
        return status.st_size, status.st_mtime_ns

    def _input_hash(self) -> str:
        with self._source.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
