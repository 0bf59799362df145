"""Excel workbooks. Values, formulas and number formats are kept on every sheet."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

from tactful.errors import InputError, TooLargeError
from tactful.tables.table import MOST_TITLE_ROWS, Cells, find_header, flat, no_column

MAX_UNPACKED = 500 * 2**20


class Workbook:
    def __init__(
        self, reopen: Callable[[], BinaryIO], column: str | None, sheet: str | None
    ) -> None:
        self._reopen = reopen
        with self._open(values=True) as book:
            names = [page.title for page in book.worksheets]
            heads = {
                page.title: list(islice(page.values, MOST_TITLE_ROWS))
                for page in book.worksheets
                if not sheet or page.title.casefold() == sheet.casefold()
            }
        found = {name: h for name, head in heads.items() if (h := find_header(head, column))}
        if not heads or len(found) > 1:
            listed = ", ".join(list(found or names)[:12])
            raise InputError(f"The sheets are {listed}.", "Pick one with --sheet.")
        if not found:
            raise no_column((cells for head in heads.values() for cells in head[:3]), column)
        [(self._sheet, self.header)] = found.items()

    def rows(self) -> Iterator[Cells]:
        with self._open(values=True) as book:
            yield from islice(book[self._sheet].values, self.header.row + 1, None)

    def write(self, target: BinaryIO, titles: list[str], added: Iterator[Cells]) -> None:
        width = max([len(self.header.titles), *{len(cells) for cells in self.rows()}])
        copy = openpyxl.Workbook(write_only=True)
        with self._open(values=False) as book:
            for page in book.worksheets:
                new = copy.create_sheet(page.title)
                new.sheet_state = page.sheet_state
                for number, row in enumerate(page.rows):
                    cells = [_cell(new, c.value, c.data_type == "f", c.number_format) for c in row]
                    if page.title == self._sheet and number >= self.header.row:
                        more = titles if number == self.header.row else flat(next(added))
                        cells += [None] * (width - len(cells)) + [_cell(new, v) for v in more]
                    new.append(cells)
        copy.save(target)

    @contextmanager
    def _open(self, *, values: bool) -> Iterator[Any]:
        with self._reopen() as file:
            try:
                if sum(part.file_size for part in ZipFile(file).infolist()) > MAX_UNPACKED:
                    raise TooLargeError("The workbook unpacks to over 500 MB.", "Save it as CSV.")
                book = openpyxl.load_workbook(file, read_only=True, data_only=values)
                with closing(book):
                    for page in book.worksheets:
                        page.reset_dimensions()  # type: ignore[attr-defined]  # Often wrong.
                    yield book
            except (BadZipFile, KeyError, SyntaxError) as error:
                raise InputError(
                    "This is not a whole .xlsx workbook.", "Save it again, with no password."
                ) from error


def _cell(page: Any, value: Any, formula: bool = False, style: str | None = None) -> Any:
    is_text = isinstance(value, str) and not formula
    cell = WriteOnlyCell(page, ILLEGAL_CHARACTERS_RE.sub("", value) if is_text else value)
    if is_text:
        cell.data_type = "s"  # Or a text that starts with "=" would become a formula.
    if style and style != "General":
        cell.number_format = style
    return cell
