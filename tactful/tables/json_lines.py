"""JSON Lines: one object a line, whose keys are the columns."""

import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from tactful.errors import InputError, TooLargeError
from tactful.tables.table import MAX_COLUMNS, Cells, find_header, lines, no_column


class JsonLines:
    def __init__(self, reopen: Callable[[], BinaryIO], column: str | None) -> None:
        self._reopen = reopen
        keys = list({key: None for _, record in self._records() for key in record})
        if len(keys) > MAX_COLUMNS:
            raise TooLargeError(f"The records have over {MAX_COLUMNS:,} keys.", "Remove some.")
        if not (header := find_header([keys], column)):
            raise no_column([[keys]], column)
        self.header, self._places = header, {key: place for place, key in enumerate(keys)}

    def rows(self) -> Iterator[Cells]:
        text = self.header.text
        wanted = self.header.titles[text].casefold()
        spellings = [key for key in self._places if key.strip().casefold() == wanted]
        for _, record in self._records():
            cells: list[Any] = [None] * len(self._places)
            for key, value in record.items():
                cells[self._places[key]] = value
            if cells[text] is None:
                cells[text] = next((record[key] for key in spellings if key in record), None)
            yield cells

    def write(self, target: BinaryIO, titles: list[str], added: Iterator[Cells]) -> None:
        # The line itself is kept, because parsing would round long numbers.
        for line, record in self._records():
            more = json.dumps(dict(zip(titles, next(added), strict=True)), ensure_ascii=False)
            target.write(f"{line[:-1]}{', ' if record else ''}{more[1:]}\n".encode())

    def _records(self) -> Iterator[tuple[str, dict[str, Any]]]:
        with lines(self._reopen) as file:
            for number, line in enumerate(map(str.strip, file), 1):
                if line:
                    yield line, _record(line, number)


def _record(line: str, number: int) -> dict[str, Any]:
    try:
        if isinstance(record := json.loads(line), dict):
            return record
    except (ValueError, RecursionError):
        pass
    raise InputError(f"Line {number} is not a JSON object.", "Give one whole object a line.")
