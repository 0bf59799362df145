"""The labels that a user gives, as the words that the model is scored on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tactful.engine.text import one_line

MAX_LABELS = 50
MAX_LABEL = 60
MAX_LABEL_TEXT = 3000


@dataclass(frozen=True)
class Labels:
    words: dict[str, str]
    """Each label's word, in alphabetical order, so that the order given changes nothing."""
    definitions: dict[str, str]
    """By word."""

    @classmethod
    def of(cls, given: Sequence[str] | Mapping[str, str]) -> "Labels":
        """From labels, "label: definition" strings or a mapping. Raises ValueError."""
        pairs = list(given.items()) if isinstance(given, Mapping) else list(map(_split, given))
        if not 2 <= len(pairs) <= MAX_LABELS:
            raise ValueError(f"give from 2 to {MAX_LABELS} labels")
        if sum(len(label + definition) for label, definition in pairs) > MAX_LABEL_TEXT:
            raise ValueError(f"they and their definitions are over {MAX_LABEL_TEXT:,} characters")
        entries = sorted(
            (one_line(label.replace("_", " ")).lower(), label.strip(), one_line(definition))
            for label, definition in pairs
        )
        if not all(0 < len(word) <= MAX_LABEL for word, _, _ in entries):
            raise ValueError(f"each label needs from 1 to {MAX_LABEL} characters")
        definitions = {word: definition for word, _, definition in entries}
        if len(definitions) < len(entries):
            raise ValueError("a label is given twice")
        return cls({label: word for word, label, _ in entries}, definitions)


def typed_labels(text: str) -> list[str]:
    """Labels as a person types them. In a definition, a comma ends it only before "label:"."""
    labels: list[str] = []
    for part in re.split(r"[\n;]|,(?=[^,;\n]*:)", text):
        name, colon, definition = part.partition(":")
        labels += [f"{name}: {definition.strip()}"] if colon else part.split(",")
    return [label.strip() for label in labels if label.strip()]


def _split(label: str) -> tuple[str, str]:
    name, _, definition = label.partition(": ")
    return name, definition
