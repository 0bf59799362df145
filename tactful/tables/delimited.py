"""CSV and TSV, with any common separator."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, BinaryIO

from tactful.chats.limits import MAX_BYTES
from tactful.errors import InputError
from tactful.tables.table import MOST_TITLE_ROWS, Cells, find_header, flat, lines, no_column

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.,]*(e[+-]?\d+)?%?", re.IGNORECASE)


class Delimited:
    def __init__(self, reopen: Callable[[], BinaryIO], column: str | None, *, tabs: bool) -> None:
        csv.field_size_limit(MAX_BYTES)
        self._reopen, self._quoted = reopen, True
        heads = {mark: self._head(mark) for mark in ("\t,;|" if tabs else ",;\t|")}
        found = {mark: h for mark, head in heads.items() if (h := find_header(head, column))}
        if not found:
            raise no_column((cells for head in heads.values() for cells in head[:3]), column)
        self._separator = max(found, key=lambda mark: len(found[mark].titles))
        self.header = found[self._separator]
        try:
            self._check()
        except InputError:
            if self._separator != "\t" and len(self.header.titles) > 1:
                raise
            # Spreadsheets quote their TSV. In anybody else's, and in a plain list, each line is
            # a row and a quote is just a character.
            self._separator, self._quoted = "\t", False
            self._check()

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

    def _head(self, separator: str) -> list[Cells]:
        with lines(self._reopen) as file:
            return list(islice(csv.reader(file, delimiter=separator), MOST_TITLE_ROWS))

    def _check(self) -> None:
        for _ in self._all_rows():
            pass

    def _all_rows(self) -> Iterator[Cells]:
        with lines(self._reopen) as file:
            quoting = csv.QUOTE_MINIMAL if self._quoted else csv.QUOTE_NONE
            reader = csv.reader(file, delimiter=self._separator, quoting=quoting, strict=True)
            line = 0
            try:
                for number, cells in enumerate(reader):
                    if number > self.header.row and any(cells[len(self.header.titles) :]):
                        raise csv.Error("it has more cells than the header")
                    line = reader.line_num
                    yield cells
            except csv.Error as error:
                raise InputError(
                    f"Line {line + 1} of this table cannot be read: {error}.",
                    "Put each text in double quotes, and double any quote inside it.",
                ) from error


def _inert(cell: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    risky = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if risky else cell
