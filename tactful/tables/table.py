"""What every format offers, and finding the header and the column of texts in it."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple, Protocol

from tactful.chats import columns
from tactful.errors import InputError

Cells = Sequence[Any]
MOST_TITLE_ROWS = 20


class Header(NamedTuple):
    row: int
    titles: list[str]
    text: int


class Table(Protocol):
    header: Header

    def rows(self) -> Iterator[Cells]:
        """Every row under the header, empty ones too."""

    def write(self, target: BinaryIO, titles: list[str], added: Iterator[Cells]) -> None:
        """The whole file again, with the next of `added` at the end of each of its rows."""


def find_header(first_rows: Iterable[Cells], column: str | None) -> Header | None:
    """The row that names the column of texts. One that fills several cells beats a title."""
    found = []
    for number, cells in enumerate(first_rows):
        titles = ["" if cell is None else str(cell).strip() for cell in cells]
        if (text := columns.text_column(titles, column)) is not None:
            found.append(Header(number, titles, text))
    return next((h for h in found if sum(map(bool, h.titles)) > 1), found[0] if found else None)


def no_column(first_rows: Iterable[Cells], column: str | None) -> InputError:
    filled = ([str(cell)[:30] for cell in cells if cell] for cells in first_rows)
    titles = ", ".join(max(filled, key=len, default=[])[:12])
    if not titles:
        return InputError("The table is empty.", "Give a header row and some texts.")
    wanted = repr(column[:40]) if column else '"text" or the like'
    return InputError(f"No column is called {wanted} among {titles}.", "Name one with --column.")


def cell_text(cells: Cells, index: int) -> str:
    return "" if index >= len(cells) or cells[index] is None else str(cells[index])


def flat(cells: Cells) -> list[Any]:
    """Cells for a spreadsheet, where a mapping is written as JSON."""
    return [json.dumps(c, ensure_ascii=False) if isinstance(c, dict) else c for c in cells]


@contextmanager
def lines(reopen: Callable[[], BinaryIO]) -> Iterator[io.TextIOWrapper]:
    try:
        with io.TextIOWrapper(reopen(), "utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError as error:
        raise InputError("The table is not UTF-8 text.", "Save it as UTF-8.") from error
