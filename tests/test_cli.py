import json
import os
import socket
import subprocess
import sys

import pytest
from sample_pictures import halves, saved
from scripted import REPLIES, scripted_sensor

from tactful.assistant import cli
from tactful.runtimes import loading

CHAT = "Ana: I waited\nJo: Oh no\nAna: You missed dinner again\n"
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def tactful(monkeypatch, capfd, runtime):
    """Runs the command in this process, on the scripted models."""
    monkeypatch.setattr(loading, "load_runtime", lambda *_: runtime)
    monkeypatch.setattr(loading, "load_encoder", lambda *_: scripted_sensor)
    monkeypatch.setattr(loading, "encoder_gguf", lambda *_: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tactful", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capfd.readouterr()

    return run


def command(*arguments, stdin="", **variables):
    return subprocess.run(
        [sys.executable, "-m", "tactful", *arguments],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | variables,
        check=False,
    )


def test_suggest_prints_for_people_or_as_json(tactful, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)
    code, out, _ = tactful("suggest", tmp_path / "chat.txt")
    assert code == 0 and out.startswith("Ana seems hurt.") and f"3. {REPLIES[2]}" in out
    assert json.loads(tactful("suggest", CHAT, "--json")[1])["feeling"]["speaker"] == "Ana"


def test_nothing_usable_is_a_warning_and_a_non_zero_exit(tactful, runtime):
    runtime.replies = ["As an AI, I cannot."]
    code, _, err = tactful("suggest", CHAT)
    assert code == 3 and "No reply passed" in err


def test_rewrite_prints_only_the_text_and_check_names_the_words(tactful, runtime):
    runtime.replies = ["Please wash up."]
    assert tactful("rewrite", "Wash up, idiot.")[:2] == (0, "Please wash up.")
    assert "“idiot” insults them" in tactful("check", "Wash up, idiot.")[1]


def test_a_fine_file_is_rewritten_to_the_same_bytes(tactful, tmp_path):
    (tmp_path / "draft").write_bytes(b"Hello,\r\n\r\nsee you  soon \r\n")
    assert tactful("rewrite", tmp_path / "draft")[1] == "Hello,\r\n\r\nsee you  soon \r\n"


def test_a_message_cannot_drive_the_terminal(tactful):
    turns = json.dumps([{"role": "user", "content": "hi \x1b]0;title\x07"}])
    assert "\x1b" not in tactful("read", turns)[1]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["suggest", "missing chat.txt"], "missing chat.txt"),
        (["suggest", CHAT, "--tone", "sassy"], "empathy"),
        (["suggest", "Jo: hello there", "--me", "Jo"], "your own"),
        (["suggest", sys.executable], ""),
        (["suggest", CHAT, "--runtime", "other"], "llama.cpp"),
        (["suggest", CHAT, "--rules", "missing.yaml"], "missing.yaml"),
        (["rewrite", sys.executable], ""),
        (["--host", "0.0.0.0"], "127.0.0.1"),
    ],
)
def test_bad_input_gets_one_line(tactful, arguments, named):
    code, out, err = tactful(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert named in err


def test_a_port_in_use_gets_one_line(tactful):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = tactful("serve", "--port", taken.getsockname()[1])
    assert code == 2 and "--port" in err


def test_doctor_names_the_hardware_model_runtime_and_paths(tactful):
    code, out, _ = tactful("doctor")
    assert code == 0
    assert all(part in out for part in ("cores", "SmolLM2-1.7B", "llama.cpp", "Cache:"))


def test_a_first_start_without_a_network_gets_one_line(tmp_path):
    folders = {"HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    ran = command("suggest", CHAT, HF_HUB_OFFLINE="1", TACTFUL_CACHE_DIR=str(tmp_path), **folders)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1)
    assert "Connect to the internet" in ran.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["read", "-"]])
def test_help_and_read_import_no_model_library(arguments):
    ran = command(*arguments, stdin=CHAT, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert ran.returncode == 0 and "typer" in imported
    assert not imported & {"torch", "gradio", "xllamacpp", "numpy"}


def test_a_real_model_answers_and_then_works_offline():
    arguments = ["suggest", "-", "--json", "--model", SMALL, "--count", "1"]
    online = command(*arguments, stdin=CHAT)
    assert len(json.loads(online.stdout)["thoughts"]) == 4
    assert command(*arguments, stdin=CHAT, HF_HUB_OFFLINE="1").stdout == online.stdout


def test_caption_and_describe_take_a_text_or_a_picture(tactful, runtime, tmp_path, vision):
    (photo := tmp_path / "holiday").write_bytes(saved(halves(), "PNG"))
    runtime.replies = ["One kite, no plans.", "The field and its kite.", "Whose kite?"]
    code, out, err = tactful("caption", photo)
    assert (code, out.splitlines()) == (0, runtime.replies) and "A kite, a field." in err
    assert json.loads(tactful("describe", "A kite flew.", "--json")[1])["text"] in runtime.replies
    assert tactful("caption", "Nothing about those.")[0] == 3


def test_a_file_that_is_no_picture_is_an_input_error(tactful, tmp_path):
    (fake := tmp_path / "photo.jpg").write_bytes(b"\0\1\2")
    code, _, err = tactful("caption", fake)
    assert code == 2 and "neither a photo nor a video" in err


def test_score_prints_five_dimensions_and_the_total(tactful, runtime, tmp_path):
    (tmp_path / "chat.txt").write_text(CHAT)
    code, out, _ = tactful("score", tmp_path / "chat.txt", "--response", "I'm sorry.")
    assert (code, len(out.splitlines())) == (0, 6) and "15.0 of 25" in out
    assert "Them: You missed dinner again" in runtime.prompts[0].user
