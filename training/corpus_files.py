"""The model-written corpus in training/corpus."""

import json
import re
from pathlib import Path
from typing import Any

from tactful.chats import Turn

Row = dict[str, Any]
CORPUS = Path(__file__).with_name("corpus")


def read_rows(*files: Path) -> list[Row]:
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def corpus(kind: str) -> list[Row]:
    return read_rows(*sorted((CORPUS / kind).glob("*.jsonl")))


def turns(row: Row) -> list[Turn]:
    parts = (line.partition(": ") for line in row["chat"])
    return [Turn(speaker=speaker, text=text) for speaker, _, text in parts]


def unmarked(draft: str) -> tuple[str, list[tuple[int, int]]]:
    """A draft without the [[marks]] around its hostile words, and where those words are."""
    text, spans = "", []
    for index, part in enumerate(re.split(r"\[\[|\]\]", draft)):
        if index % 2:
            spans.append((len(text), len(text) + len(part)))
        text += part
    return text, spans


def untokenised(text: str) -> str:
    """ParaDetox puts a space before punctuation."""
    return re.sub(r" (?=[,.!?']|n't)", "", text).strip()
