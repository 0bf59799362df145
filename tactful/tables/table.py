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
MAX_COLUMNS = 2000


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


def find_header(first_rows: Sequence[Cells], column: str | None) -> Header | None:
    """The widest row that names the column of texts: a title above it may do so too."""
    found = []
    for number, cells in enumerate(first_rows):
        titles = [cell_text(cells, index).strip() for index in range(len(cells))]
        if (text := columns.text_column(titles, column)) is not None:
            found.append(Header(number, titles, text))
    return max(found, key=lambda header: extent(header.titles), default=None)


def check_header(first_rows: Sequence[Cells], header: Header, column: str | None) -> None:
    """Refuse what may be a row of data that happens to hold a word such as "comment"."""
    above = [cells for cells in first_rows[: header.row] if extent(cells)]
    # The first cell is left out because a column of row numbers often has no title.
    titled = sum(map(bool, header.titles[1:]))
    as_full = any(sum(map(bool, cells[1:])) >= titled for cells in above)
    if not column and (as_full or find_header(above[:-1], None)):
        raise InputError(
            f"Row {header.row + 1} has {header.titles[header.text][:40]!r}, but the header could "
            f"also be an earlier row, such as {_listed(above)}.",
            "Name the column of texts with --column.",
        )


def no_column(heads: Iterable[Sequence[Cells]], column: str | None) -> InputError:
    titles = _listed(cells for head in heads for cells in list(filter(extent, head))[:3])
    if not titles:
        return InputError("The table is empty.", "Give a header row and some texts.")
    wanted = repr(column[:40]) if column else '"text" or the like'
    return InputError(f"No column is called {wanted} among {titles}.", "Name one with --column.")


def _listed(rows: Iterable[Cells]) -> str:
    filled = ([cell_text(cells, i)[:30] for i, cell in enumerate(cells) if cell] for cells in rows)
    return ", ".join(max(filled, key=len, default=[])[:12])


def extent(cells: Cells) -> int:
    """How many cells there are up to the last that holds something."""
    return next((n for n in range(len(cells), 0, -1) if cells[n - 1] not in (None, "")), 0)


def cell_text(cells: Cells, index: int) -> str:
    cell = cells[index] if index < len(cells) else None
    # JSON can spell half of a character, which nothing downstream can encode.
    return "" if cell is None else str(cell).encode(errors="replace").decode()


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
