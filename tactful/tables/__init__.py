"""Files of texts, read and written back with more columns, a row at a time."""

from collections.abc import Callable
from pathlib import PurePath
from typing import BinaryIO

from tactful.errors import InputError
from tactful.tables.table import Table

__all__ = ["Table", "open_table"]


def open_table(
    name: str, reopen: Callable[[], BinaryIO], column: str | None, sheet: str | None
) -> Table:
    ending = PurePath(name).suffix.lower()
    if ending in (".csv", ".tsv", ".txt"):
        from tactful.tables.delimited import Delimited

        return Delimited(reopen, column, tabs=ending == ".tsv")
    if ending in (".jsonl", ".ndjson"):
        from tactful.tables.json_lines import JsonLines

        return JsonLines(reopen, column)
    if ending == ".xlsx":
        from tactful.tables.workbook import Workbook

        return Workbook(reopen, column, sheet)
    raise InputError(f"{name[:60]} is not a table.", "Give a .csv, .tsv, .jsonl or .xlsx file.")
