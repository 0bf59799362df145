"""CSV and TSV with a speaker column and a text column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tactful.chats import columns
from tactful.chats.chat import Chat, NotUnderstoodError
from tactful.chats.limits import MAX_BYTES
from tactful.chats.text_formats.layout import Claim
from tactful.errors import InputError

_DELIMITERS = ",\t;|"
_LINE = re.compile(r"^[^\n]{3,2000}$", re.MULTILINE)
_MOST_TITLE_LINES = 20
_COINCIDENCE = 4
"""Cells that two typed lines with a comma in each would make."""
_COLUMN_TITLE = re.compile(r"\w[\w .()/-]{0,29}")


class _Heading(NamedTuple):
    start: int
    delimiter: str
    titles: list[str]
    columns: columns.Columns


def claim(sample: str) -> Claim | None:
    heading = _heading(sample)
    return Claim(False, heading.start) if heading else None


def chats(text: str) -> list[Chat]:
    heading = _heading(text)
    if not heading:
        return []
    csv.field_size_limit(MAX_BYTES)
    try:
        return heading.columns.chats(_rows(text, heading, quoted=True))
    except InputError:
        if heading.delimiter != "\t":
            raise
    # Spreadsheets quote their TSV as they do CSV. In anybody else's, a quote is just a character.
    return heading.columns.chats(_rows(text, heading, quoted=False))


def refuse_unknown_columns(sample: str) -> None:
    """A table that is read as prose would give everybody's words to one person."""
    for delimiter in _DELIMITERS:
        rows = list(islice(filter(None, csv.reader(io.StringIO(sample), delimiter=delimiter)), 5))
        if (
            len(rows) > 1
            and len(rows[0]) > 1
            and sum(map(len, rows)) > _COINCIDENCE
            and all(len(row) == len(rows[0]) for row in rows)
            and all(_COLUMN_TITLE.fullmatch(title) for title in rows[0])
        ):
            raise NotUnderstoodError(
                f"This table's first row ({', '.join(rows[0][:8])}) names no speaker and text.",
                'Title those two columns "speaker" and "text".',
            )


def _heading(text: str) -> _Heading | None:
    for line in islice(_LINE.finditer(text), _MOST_TITLE_LINES):
        for delimiter in _DELIMITERS:
            titles = next(csv.reader([line[0]], delimiter=delimiter, skipinitialspace=True))
            if found := columns.find(titles):
                return _Heading(line.start(), delimiter, titles, found)
    return None


def _rows(text: str, heading: _Heading, quoted: bool) -> Iterator[tuple[str, str, str]]:
    start, delimiter, titles, found = heading
    width = max(index for index, title in enumerate(titles, 1) if title.strip())
    reader = csv.reader(
        io.StringIO(text[start:]),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = above = text.count("\n", 0, start)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells[width:]):
                raise csv.Error("it has more cells than the header")
            line = above + reader.line_num
            if cells != titles:
                row = dict(zip(titles, cells, strict=False))
                chat = row.get(found.chat, "") if found.chat else ""
                yield chat, row.get(found.speaker, ""), row.get(found.text, "")
    except csv.Error as error:
        raise InputError(
            f"Line {line + 1} of this table cannot be read: {error}.",
            "Put each message in double quotes, and double any quote inside it.",
        ) from error
