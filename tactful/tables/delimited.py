"""CSV and TSV, with any common separator."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, BinaryIO

from tactful.chats.limits import MAX_BYTES
from tactful.errors import InputError, TooLargeError
from tactful.tables.table import (
    MAX_COLUMNS,
    MOST_TITLE_ROWS,
    Cells,
    check_header,
    extent,
    find_header,
    flat,
    lines,
    no_column,
)

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.,]*(e[+-]?\d+)?%?", re.IGNORECASE)


class Delimited:
    def __init__(self, reopen: Callable[[], BinaryIO], column: str | None, *, tabs: bool) -> None:
        csv.field_size_limit(MAX_BYTES)
        self._reopen = reopen
        heads = {mark: self._head(mark) for mark in ("\t,;|" if tabs else ",;\t|")}
        found = {mark: h for mark, head in heads.items() if (h := find_header(head, column))}
        if not found:
            raise no_column(heads.values(), column)

        def fit(mark: str) -> tuple[int, int]:
            width = len(found[mark].titles)
            return sum(1 < width <= len(cells) for cells in heads[mark]), width

        self._separator = mark = max(found, key=fit)
        self.header = found[mark]
        check_header(heads[mark], self.header, column)
        if len(self.header.titles) > MAX_COLUMNS:
            raise TooLargeError(f"The table has over {MAX_COLUMNS:,} columns.", "Remove some.")
        at = slice(self.header.row, self.header.row + 1)
        spaced = self._head(mark, spaced=False)[at] != heads[mark][at]
        dialects: list[dict[str, Any]] = [{"delimiter": mark, "skipinitialspace": spaced}]
        if mark == "\t" or len(self.header.titles) == 1:
            # Spreadsheets quote their TSV. In anybody else's, and in a plain list, each line is
            # a row and a quote is just a character.
            dialects += [{"delimiter": "\t"}, {"delimiter": "\t", "quoting": csv.QUOTE_NONE}]
        for dialect in dialects:
            self._dialect = dialect
            if not (fault := self._fault()):
                return
        raise InputError(fault, "Put each text in double quotes, and double any quote inside it.")

    def rows(self) -> Iterator[Cells]:
        return islice(self._all_rows(), self.header.row + 1, None)

    def write(self, target: BinaryIO, titles: list[str], added: Iterator[Cells]) -> None:
        with self._reopen() as source:
            marked = source.read(3) == codecs.BOM_UTF8
        text = codecs.getwriter("utf-8-sig" if marked else "utf-8")(target)
        writer, width = csv.writer(text, delimiter=self._separator), len(self.header.titles)
        for number, cells in enumerate(self._all_rows()):
            if number >= self.header.row:
                more = titles if number == self.header.row else flat(next(added))
                cells = [*[*cells, *[""] * width][:width], *more]
            writer.writerow(map(_inert, cells))

    def _head(self, separator: str, *, spaced: bool = True) -> list[Cells]:
        head: list[Cells] = []
        with lines(self._reopen) as file, suppress(csv.Error):  # `_fault` names the line.
            reader = csv.reader(file, delimiter=separator, skipinitialspace=spaced)
            head += islice(reader, MOST_TITLE_ROWS)
        return head

    def _all_rows(self) -> Iterator[Cells]:
        with lines(self._reopen) as file:
            yield from csv.reader(file, **self._dialect)

    def _fault(self) -> str:
        """Why the dialect could lose, split or shift a text, if it could."""
        width, named = len(self.header.titles), extent(self.header.titles)
        tabs, unquoted = self._dialect["delimiter"] == "\t", "quoting" in self._dialect
        line, exact, longer = 1, False, 0
        with lines(self._reopen) as file:
            reader = csv.reader(file, strict=True, **self._dialect)
            try:
                for number, cells in enumerate(reader):
                    if number > self.header.row and any(cells):
                        # Spare separators are harmless on every row. On some rows only, they
                        # may be the empty end of a row that a separator in its text pushed along.
                        exact |= len(cells) == width
                        if len(cells) > width and any(cells[self.header.text + 1 :]):
                            longer = longer or line
                        if any(cells[width:]) or (exact and longer):
                            line = line if any(cells[width:]) else longer
                            raise csv.Error("it has more cells than the header")
                        if unquoted and len(cells) < named:
                            raise csv.Error("it is short, and the file's quotes do not pair up")
                        if tabs and any("\t" in cell and "\n" in cell for cell in cells):
                            raise csv.Error("a quote runs on into the next row")
                    line = reader.line_num + 1
            except csv.Error as error:
                return f"Line {line} of this table cannot be read: {error}."
        return ""


def _inert(cell: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    risky = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell
