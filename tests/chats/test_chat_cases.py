"""The sample inputs, as they are and as other programs and people save them."""

import json
from collections.abc import Callable
from pathlib import Path

import pytest
from chat_inputs import zipped

from tactful.chats import Conversation, read

CASES = sorted(
    path for path in (Path(__file__).parent / "cases").iterdir() if "expected" not in path.name
)
TEXTS = [path for path in CASES if path.suffix != ".zip"]


def expected(case: Path) -> Conversation:
    return Conversation(turns=json.loads(case.with_suffix(".expected.json").read_bytes()))


RESAVED: dict[str, Callable[[str], str | bytes]] = {
    "pasted": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "pasted bom": lambda text: "\ufeff" + text,
    "blank lines around": lambda text: f"\n\n{text}\n\n\n",
    "no last newline": str.rstrip,
    "in a code fence": lambda text: f"```text\n{text}\n```\n",
    "zipped": lambda text: zipped({"folder/export.txt": text}),
}


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
def test_each_case_is_read_exactly(case: Path) -> None:
    assert read(case) == expected(case)
    assert read(case.read_bytes()) == expected(case)


@pytest.mark.parametrize("case", TEXTS, ids=lambda path: path.name)
def test_saving_a_case_another_way_changes_nothing(case: Path) -> None:
    for way, resave in RESAVED.items():
        assert read(resave(case.read_text("utf-8-sig"))) == expected(case), way


@pytest.mark.parametrize(
    "case",
    [path for path in TEXTS if "email" not in path.name],
    ids=lambda path: path.name,
)
def test_a_title_above_the_first_header_is_left_out(case: Path) -> None:
    for title in ("Our chat\n\n", "Export: Family\nGenerated 2026-03-14\n\n"):
        assert read(title + case.read_text("utf-8-sig")) == expected(case), title


def test_the_file_name_plays_no_part(tmp_path: Path) -> None:
    for case in CASES:
        renamed = tmp_path / "chat.csv"
        renamed.write_bytes(case.read_bytes())
        assert read(renamed) == expected(case), case.name
