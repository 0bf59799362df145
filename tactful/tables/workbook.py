"""Excel workbooks. Values, formulas and number formats are kept on every sheet."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

from tactful.errors import InputError, TactfulError, TooLargeError
from tactful.tables.table import (
    MAX_COLUMNS,
    MOST_TITLE_ROWS,
    Cells,
    check_header,
    extent,
    find_header,
    flat,
    no_column,
)

MAX_UNPACKED = 500 * 2**20
_ROW_COST = 20
"""An empty row takes about as long to copy as this many empty cells."""
_AS_CSV = "Delete what lies outside the table, or save it as CSV."

# It warns of each Excel feature that it skips, and none of them bears on the values.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


class Workbook:
    def __init__(
        self, reopen: Callable[[], BinaryIO], column: str | None, sheet: str | None
    ) -> None:
        self._reopen = reopen
        self._sizes = self._measure()
        with self._open(values=True) as book:
            heads = {
                page.title: list(islice(page.values, MOST_TITLE_ROWS))
                for page in book.worksheets
                if not sheet or page.title.casefold() == sheet.casefold()
            }
        found = {name: h for name, head in heads.items() if (h := find_header(head, column))}
        if not heads or len(found) > 1:
            listed = ", ".join(list(found or self._sizes)[:12])
            raise InputError(f"The sheets are {listed}.", "Pick one with --sheet.")
        if not found:
            raise no_column(heads.values(), column)
        [(self._sheet, self.header)] = found.items()
        check_header(heads[self._sheet], self.header, column)

    def rows(self) -> Iterator[Cells]:
        height, _ = self._sizes[self._sheet]
        with self._open(values=True) as book:
            yield from islice(book[self._sheet].values, self.header.row + 1, height)

    def write(self, target: BinaryIO, titles: list[str], added: Iterator[Cells]) -> None:
        copy = openpyxl.Workbook(write_only=True)
        with self._open(values=False) as book, ExitStack() as cleanup:
            copy.defined_names = book.defined_names
            for page in book.worksheets:
                new = copy.create_sheet(page.title)
                cleanup.callback(_discard, new)
                new.sheet_state, new.defined_names = page.sheet_state, page.defined_names
                height, width = self._sizes[page.title]
                for number, row in enumerate(islice(page.rows, height)):
                    cells = [_cell(new, c.value, c.data_type, c.number_format) for c in row[:width]]
                    if page.title == self._sheet and number >= self.header.row:
                        more = titles if number == self.header.row else flat(next(added))
                        cells += [None] * (width - len(cells)) + [_cell(new, v) for v in more]
                    new.append(cells)
            copy.save(target)

    def _measure(self) -> dict[str, tuple[int, int]]:
        """The rows and columns in use on each sheet. A few bytes can claim billions of cells."""
        sizes, cells, area, characters = {}, 0, 0, 0
        with self._open(values=False) as book:
            allowed = 2_000_000 + 10 * self._unpacked
            for page in book.worksheets:
                height = width = 0
                for number, row in enumerate(page.values, 1):
                    if used := extent(row):
                        height, width = number, max(width, used)
                        characters += sum(len(cell) for cell in row if isinstance(cell, str))
                    cells += 1 + len(row)
                    sparse = max(cells, area + height * (width + _ROW_COST)) > allowed
                    if sparse or width > MAX_COLUMNS or characters > MAX_UNPACKED:
                        raise TooLargeError(f"The sheet {page.title} is too large.", _AS_CSV)
                sizes[page.title] = height, width
                area += height * (width + _ROW_COST)
        return sizes

    @contextmanager
    def _open(self, *, values: bool) -> Iterator[Any]:
        with self._reopen() as file:
            try:
                parts = ZipFile(file).infolist()
                self._unpacked = sum(part.file_size for part in parts)
                packed = sum(part.compress_size for part in parts)
                if self._unpacked > min(MAX_UNPACKED, 2**22 + 100 * packed):
                    raise TooLargeError("The workbook is too large once unpacked.", _AS_CSV)
                book: Any = openpyxl.load_workbook(file, read_only=True, data_only=values)
                with closing(book):
                    for page in book.worksheets:
                        page.reset_dimensions()  # Often wrong.
                    yield book
            except Exception as error:  # On a damaged file, openpyxl raises nearly every kind.
                if isinstance(error, TactfulError) or getattr(error, "errno", None):
                    raise
                raise InputError(
                    "This is not a whole .xlsx workbook.", "Save it again, with no password."
                ) from error


def _discard(page: Any) -> None:
    """openpyxl keeps a sheet's text in a temporary file, which only a good save removes."""
    if page._writer and Path(page._writer.out).exists():
        with suppress(Exception):
            page.close()
        page._writer.cleanup()


def _cell(page: Any, value: Any, kind: str = "s", style: str | None = None) -> Any:
    if value is None:
        return None
    is_text = isinstance(value, str) and kind not in ("f", "e")
    cell = WriteOnlyCell(page, ILLEGAL_CHARACTERS_RE.sub("", value) if is_text else value)
    if is_text:
        cell.data_type = "s"  # Or a text that starts with "=" would become a formula.
    if style and style != "General":
        cell.number_format = style
    return cell
