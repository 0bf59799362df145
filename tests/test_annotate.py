import base64
import csv
import io
import json
import tempfile
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import ScriptedRuntime, scripted_embedder, scripted_sensor

from tactful import Assistant
from tactful.engine.requests import AnnotateRequest
from tactful.errors import CancelledError, InputError, ModelError
from tactful.runtimes import loading
from tactful.tables import open_table

QUICK = {"labels": ["joy", "anger"], "labels_only": True}
CLEAN = "id,text,label\n1,Yay it worked,joy\n2,You broke it,anger\n"


def weights(prompt):
    return {"joy": 1, "happy": 1} if "Yay" in prompt.notes else {"anger": 1, "angry": 1}


@pytest.fixture
def runtime(monkeypatch):
    monkeypatch.setattr(loading, "load_embedder", lambda *_: scripted_embedder)
    return ScriptedRuntime({"Feeling:": weights})


@pytest.fixture
def table(tmp_path):
    def save(content, name="in.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def written(source, separator=","):
    with source.with_stem("in.annotated").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def test_every_row_and_column_is_kept_and_emotions_are_added(assistant, table):
    source = table(CLEAN)
    result = assistant.annotate(source, labels=["joy", "anger"], gold="Label", top=1)
    header, first, second = written(source)
    assert [title.removeprefix("tactful_") for title in header] == [
        *("id", "text", "label", "label", "probabilities", "emotion_1", "reason_1", "note")
    ]
    assert first[:4] == ["1", "Yay it worked", "joy", "joy"]
    assert json.loads(second[4]) == {"anger": 1, "joy": 0}
    assert second[5:] == ["angry", "I missed dinner.", ""]
    assert (result.gold, result.generated) == ({"joy": 1, "anger": 1}, {"happy": 1, "angry": 1})
    assert source.read_text() == CLEAN


@pytest.mark.parametrize(
    ("content", "separator"),
    [
        (CLEAN.replace(",", ";"), ";"),
        (CLEAN.replace(",", "\t").replace("Yay", '"Yay'), "\t"),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), ","),
        (CLEAN.replace("\n", "\r"), ","),
        (CLEAN.replace("text", " TEXT "), ","),
        ("Feedback\n\n" + CLEAN.replace("\n2", "\n\n,,\n2"), ","),
        ("text\nYay, it worked\nYou broke it\n", ","),
        ('text\nYay, it worked\n"You broke\nit"\n', ","),
        ("sep=;\n" + CLEAN.replace(",", ";"), ";"),
        ("id;text\n1;Yay, a, comment\n2;You broke it\n", ";"),
        ('"id", "text"\n1, "Yay, it worked"\n2, "You broke it"\n', ","),
        ('id\ttext\n1\t"Yay\n2\tYou broke my 12"\n', "\t"),
        ("Input,,Known\n" + CLEAN, ","),
        ("Comment,by Ann\n" + CLEAN, ","),
        ("id,type,body\n1,text,Yay\n2,text,No\n", ","),
        ("id,text,label\n1,Yay,joy,\n2,No,anger,\n", ","),
    ],
)
def test_a_table_as_people_save_it_gets_the_same_labels(assistant, table, content, separator):
    source = table(content)
    assistant.annotate(source, **QUICK)
    labels = [row[-3] for row in written(source, separator) if len(row) > 3 and row[-3]]
    assert labels == ["tactful_label", "joy", "anger"]


@given(st.lists(st.text('ab ,;"\n\r\té', min_size=1).map("x{}".format), min_size=1, max_size=5))
def test_any_texts_come_back_unchanged(tmp_path_factory, texts):
    source = tmp_path_factory.mktemp("table") / "in.csv"
    with source.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    with Assistant(backend=ScriptedRuntime(), sensor=scripted_sensor) as assistant:
        assistant.annotate(source, **QUICK)
    assert [row[1] for row in written(source)[1:]] == texts


def test_empty_and_over_long_cells_are_marked(assistant, table):
    source = table(f"id,text\n1,\n2,{'a' * 200_000}\n3,Yay\n")
    result = assistant.annotate(source, **QUICK)
    assert [row[-1] for row in written(source)[1:]] == ["empty", "over 20,000 characters", ""]
    assert (result.rows, result.skipped) == (1, 2)


def test_a_sample_keeps_the_other_rows(assistant, table):
    source = table("text\n" + "Yay\n" * 20)
    assert assistant.annotate(source, sample=5, **QUICK).rows == 5
    assert [row[-1] for row in written(source)].count("not sampled") == 15


def test_a_formula_stays_text_and_a_number_a_number(assistant, table):
    source = table("n,text\n-5,=1+1\n+2.5,@home\n")
    assistant.annotate(source, **QUICK)
    assert [row[:2] for row in written(source)[1:]] == [["-5", "'=1+1"], ["+2.5", "'@home"]]


def interrupt(assistant, runtime, source):
    def fail_on_the_second(prompt):
        if "broke" in prompt.notes:
            raise ModelError("Gone.")
        return weights(prompt)

    runtime.scores["Feeling:"] = fail_on_the_second
    with pytest.raises(ModelError):
        assistant.annotate(source, **QUICK)
    runtime.scores["Feeling:"] = weights
    runtime.prompts.clear()


def test_a_run_resumes_after_a_half_written_row(assistant, runtime, table):
    source = table(CLEAN)
    interrupt(assistant, runtime, source)
    with source.with_name("in.annotated.csv.progress").open("a") as file:
        file.write('{"label": "an')
    assistant.annotate(source, labels=["anger", "joy"], labels_only=True)
    assert [row[3] for row in written(source)[1:]] == ["joy", "anger"]
    assert len(runtime.prompts) == 1
    assert {path.name for path in source.parent.iterdir()} == {
        *("in.csv", "in.annotated.csv", "in.annotated.csv.manifest.json")
    }


def test_a_resume_that_differs_is_refused(assistant, runtime, table):
    source = table(CLEAN)
    interrupt(assistant, runtime, source)
    with pytest.raises(InputError, match="another seed"):
        assistant.annotate(source, seed=1, **QUICK)
    with pytest.raises(InputError, match="another input_sha256"):
        assistant.annotate(table(CLEAN + "3,More,joy\n"), **QUICK)


def test_a_run_that_finished_no_row_binds_no_later_one(assistant, runtime, table):
    source = table("text\nYou broke it\n")
    interrupt(assistant, runtime, source)
    assert assistant.annotate(source, seed=1, **QUICK).rows == 1


def test_nothing_read_from_an_edited_input_is_kept(assistant, runtime, table):
    source = table(CLEAN)
    runtime.scores["Feeling:"] = lambda _: table(CLEAN + "3,More,joy\n") and {"joy": 1}
    with pytest.raises(InputError, match="changed during"):
        assistant.annotate(source, **QUICK)
    assert not source.with_name("in.annotated.csv.progress").read_text()


@pytest.mark.parametrize("ending", ["", ".progress", ".manifest.json", ".partial", ".lock"])
def test_a_link_to_the_input_is_not_written_through(assistant, table, ending):
    source = table(CLEAN)
    source.with_name(f"in.annotated.csv{ending}").hardlink_to(source)
    with pytest.raises(InputError, match="overwrite the input"):
        assistant.annotate(source, **QUICK)
    assert source.read_text() == CLEAN


def test_nothing_is_overwritten(assistant, table):
    source, other = table(CLEAN), table("mine", "other.csv")
    for output in (source, other):
        with pytest.raises(InputError, match=r"overwrite|already exists"):
            assistant.annotate(source, output, **QUICK)
    assert (source.read_text(), other.read_text()) == (CLEAN, "mine")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("in.csv", "", "empty"),
        ("in.csv", "a,b\n1,2\n", "among a, b"),
        ("in.csv", "id,text\n1,\n", "no text"),
        ("in.csv", "id,text\n1,a,b\n", "Line 2"),
        ("in.csv", 'id,text\n1,"a\n2,b\n', "Line 2"),
        ("in.csv", "id,text,label\n1,a, b,\n2,c,joy\n", "Line 2"),
        ("in.csv", "id,kind,story\n1,comment,a\n2,post,b\n", "Row 2 .* id, kind, story"),
        ("in.csv", "story\na\ncomment\nb\n", "Row 3"),
        ("in.csv", "text\na\nthanks, comment\nb, c\n", "Row 3"),
        ("in.csv", "\n\n\na,b\n1,2\n", "among a, b"),
        ("in.tsv", 'id\ttext\n1\t"a\nb"\n2\t"c" d\n', "Line 3"),
        ("in.jsonl", '{"text": {"a": 1}}\n', "no text"),
        ("in.csv", b"text\n\xff\n", "UTF-8"),
        ("in.jsonl", '{"text": "a"}\n[1]\n', "Line 2"),
        ("in.xlsx", "text", "workbook"),
        ("in.pdf", "text", "not a table"),
    ],
)
def test_a_bad_table_is_refused_before_any_work(assistant, runtime, table, name, content, problem):
    source = table(content, name)
    with pytest.raises(InputError, match=problem):
        assistant.annotate(source)
    assert not runtime.prompts
    assert list(source.parent.iterdir()) == [source]


def test_json_lines_keep_their_own_spelling(assistant, table):
    source = table('{"n": 1.10, "Text": "Yay"}\n\n{}\n', "in.jsonl")
    assistant.annotate(source, **QUICK)
    first, second = source.with_stem("in.annotated").read_text().splitlines()
    assert first.startswith('{"n": 1.10, "Text": "Yay", "tactful_label": "joy"')
    assert json.loads(second)["tactful_note"] == "empty"


def test_json_lines_may_differ_in_case_and_hold_half_a_character(assistant, table):
    source = table('{"text": "Yay", "g": "\\ud83d"}\n{"Text": "No"}\n', "in.jsonl")
    result = assistant.annotate(source, gold="g", **QUICK)
    assert (result.gold, result.generated) == ({"?": 1}, {"joy": 1, "anger": 1})


def workbook(last_row=""):
    book, saved, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["text"], ["Yay"]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            end = "</sheetData>"
            new.writestr(name, old.read(name).decode().replace(end, last_row + end))
    return edited.getvalue()


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ('<row r="3"><c r="XFD3"><v>1</v></c></row>', "too large"),
        ('<row r="200000"><c r="A200000"><v>1</v></c></row>', "too large"),
        ('<row r="3"><c r="A3"><v>one</v></c></row>', "not a whole"),
        ('<row r="3"><c r="A3" t="s"><v>99</v></c></row>', "not a whole"),
    ],
)
def test_a_huge_or_damaged_workbook_is_refused(assistant, table, row, problem):
    with pytest.raises(InputError, match=problem):
        assistant.annotate(table(workbook(row), "in.xlsx"), **QUICK)


def test_formatting_far_below_a_table_is_not_rows(assistant, table):
    source = table(workbook('<row r="5000"><c r="A5000" s="0"/></row>'), "in.xlsx")
    assert assistant.annotate(source, **QUICK).skipped == 0


def test_a_stopped_workbook_leaves_no_temporary_file(tmp_path, monkeypatch):
    def stop():
        raise CancelledError

    sheet = open_table("in.xlsx", lambda: io.BytesIO(workbook()), None, None)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(CancelledError):
        sheet.write(io.BytesIO(), ["label"], iter(stop, None))
    assert not list(tmp_path.iterdir())


def test_a_workbook_keeps_its_formulas_and_its_text_stays_text(assistant, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Survey"], ["n", "Review"], ["=1+1", "=Yay"], [], [3, "You broke it", "aside"]):
        book.active.append(row)
    book.active["B3"].data_type = "s"
    book.create_sheet("Other").append([7])
    book.save(tmp_path / "in.xlsx")
    assistant.annotate(tmp_path / "in.xlsx", **QUICK)
    sheet, other = openpyxl.load_workbook(tmp_path / "in.annotated.xlsx").worksheets
    assert [cell.value for cell in sheet["D"]] == [None, "tactful_label", "joy", None, "anger"]
    assert (sheet["A3"].data_type, sheet["B3"].data_type, sheet["C5"].value) == ("f", "s", "aside")
    assert other["A1"].value == 7


def test_a_sent_file_comes_back_with_its_plot(assistant):
    content = base64.b64encode(CLEAN.encode()).decode()
    request = AnnotateRequest.of(name="in.csv", file=content, gold="label", **QUICK)
    result = assistant.start(request).result()
    assert b"1,Yay it worked,joy,joy" in base64.b64decode(result.file)
    assert base64.b64decode(result.plot).startswith(b"\x89PNG")
