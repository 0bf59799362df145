"""Which model and runtime a machine gets, and what the user is told."""

import json
import logging
from threading import Event

import pytest
from scripted import ScriptedRuntime, scripted_sensor
from test_precision import SIZES

from tactful import Assistant
from tactful.assistant.page.drawing import render
from tactful.errors import BusyError, InputError, ModelError
from tactful.runtimes import choice, hub, loading
from tactful.runtimes.catalog import Model, catalog
from tactful.runtimes.choice import choose
from tactful.runtimes.hardware import Machine
from tactful.runtimes.precision import GB, plan_gpu
from tactful.runtimes.queue import ModelQueue
from tactful.settings import Settings

LAPTOP, DESKTOP, CARD = Machine(2, 8), Machine(8, 32), Machine(8, 32, card=23)
SPANISH = "Ana: No puedo creer que hayas olvidado mi cumpleaños otra vez, estoy muy triste."


@pytest.mark.parametrize(
    ("machine", "model", "runtime"),
    [
        (LAPTOP, "light", "llama.cpp"),
        (Machine(3, 512), "light", "llama.cpp"),
        (Machine(16, 8), "light", "llama.cpp"),
        (Machine(64, 512), "standard", "llama.cpp"),
        (Machine(8, 8, apple=True), "light", "llama.cpp"),
        (Machine(8, 16, apple=True), "standard", "llama.cpp"),
        (Machine(12, 36, apple=True), "large", "llama.cpp"),
        (Machine(2, 8, card=1.5), "light", "llama.cpp"),
        (Machine(2, 8, card=3.4), "light", "transformers"),
        (Machine(8, 32, card=3.4), "standard", "llama.cpp"),
        (Machine(2, 8, card=5.4), "standard", "transformers"),
        (Machine(2, 8, card=7.4), "large", "transformers"),
    ],
)
def test_the_default_is_the_best_that_the_machine_runs_comfortably(machine, model, runtime):
    chosen = choose(Settings(), machine)
    assert (chosen.model, chosen.runtime) == (model, runtime)
    assert chosen.reason


@pytest.mark.parametrize(
    ("named", "machine", "model", "runtime"),
    [
        ({"model": "large"}, LAPTOP, "large", "llama.cpp"),
        ({"model": "large"}, Machine(8, 32, card=4), "large", "llama.cpp"),
        ({"model": "light"}, CARD, "light", "transformers"),
        ({"model": "owner/name-GGUF"}, CARD, "owner/name-GGUF", "llama.cpp"),
        ({"model": "owner/name:Q8_0"}, CARD, "owner/name:Q8_0", "llama.cpp"),
        ({"runtime": "llama.cpp"}, CARD, "standard", "llama.cpp"),
        ({"runtime": "transformers"}, DESKTOP, "light", "transformers"),
        ({"base_url": "http://localhost:1"}, CARD, "auto", "openai"),
    ],
)
def test_what_the_user_names_is_kept(named, machine, model, runtime):
    assert choose(Settings(**named), machine)[:2] == (model, runtime)


@pytest.mark.parametrize(("name", "size"), [("light", "1.7B"), ("standard", "4B"), ("large", "8B")])
def test_a_card_that_is_given_a_model_can_hold_it(name, size):
    assert plan_gpu(SIZES[size], int(catalog()[name].needs.card * GB)) == "nf4"


@pytest.fixture
def only_light_downloads(monkeypatch, caplog):
    def load(settings, _):
        if settings.model != "light":
            raise hub.FetchError("Could not download it.")
        return ScriptedRuntime()

    caplog.set_level(logging.INFO)
    monkeypatch.setattr(choice, "this_machine", lambda **_: DESKTOP)
    monkeypatch.setattr(loading, "load_runtime", load)


def test_a_default_that_cannot_be_downloaded_gives_way_to_light(only_light_downloads, caplog):
    with Assistant(sensor=scripted_sensor) as assistant:
        assert "only English" in assistant.suggest(SPANISH).warnings[0]
        assert assistant.models.choice.model == "light"
    assert caplog.messages == [
        "standard could not be downloaded, so light is used. Could not download it.",
    ]


def test_start_up_says_which_model_and_why(only_light_downloads, monkeypatch, caplog):
    monkeypatch.setattr(choice, "this_machine", lambda **_: LAPTOP)
    Assistant(sensor=scripted_sensor).load()
    assert caplog.messages == ["Using light on llama.cpp: the best for 2 cores and 8 GB of memory."]


def test_a_named_model_is_never_swapped(only_light_downloads):
    assistant = Assistant(sensor=scripted_sensor, model="standard")
    with assistant, pytest.raises(ModelError, match="Could not download"):
        assistant.suggest(SPANISH)


def test_llama_cpp_gets_the_published_gguf_file(monkeypatch, tmp_path):
    monkeypatch.setattr(loading, "fetch", lambda model, *_, gguf: (model.repo, model.file, gguf))
    fetched = loading.model_gguf(catalog()["standard"], tmp_path, print)
    assert fetched == ("unsloth/Qwen3-4B-Instruct-2507-GGUF", "Q4_K_M", True)


def test_a_download_that_lacks_a_shard_is_finished(monkeypatch, tmp_path):
    shards = [f"model-0000{n}-of-00002.safetensors" for n in (1, 2)]
    index = {"weight_map": dict(enumerate(shards))}
    (tmp_path / "model.safetensors.index.json").write_text(json.dumps(index))

    def download(*_, local_files_only, **__):
        (tmp_path / shards[not local_files_only]).touch()
        return tmp_path

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    monkeypatch.setattr("huggingface_hub.list_repo_files", lambda *_, **__: shards)
    assert (hub.fetch(Model(repo="owner/name"), lambda *_: None) / shards[1]).exists()


@pytest.mark.parametrize(
    ("settings", "remote"),
    [
        ({}, None),
        ({"base_url": "http://localhost:11434"}, None),
        ({"base_url": "http://127.0.0.1:8080/v1"}, None),
        ({"base_url": "http://[::1]:8080/v1"}, None),
        ({"base_url": "https://localhost.example/v1"}, "localhost.example"),
        ({"base_url": "http://192.0.2.7:8000/v1"}, "192.0.2.7"),
        ({"base_url": "http://localhost:11434", "model": "big:120b-cloud"}, "ollama.com"),
    ],
)
def test_the_header_says_when_messages_leave_this_machine(settings, remote):
    assert Settings(**settings).remote == remote
    header = render("header", remote=remote)
    assert (f"is sent to {remote}" in header, "stays on the computer" in header) == (
        (True, False) if remote else (False, True)
    )


def test_an_address_implies_the_runtime_and_several_requests():
    settings = Settings(base_url="http://localhost:11434/")
    assert (settings.runtime, settings.base_url) == ("openai", "http://localhost:11434/v1")
    assert (settings.parallel, Settings().parallel) == (8, 1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"runtime": "openai"}, "needs the server's address"),
        ({"runtime": "llama.cpp", "base_url": "http://localhost:1"}, "cannot go with"),
        ({"base_url": "localhost:11434"}, "address like"),
        ({"base_url": "http://me:secret@localhost:1"}, "TACTFUL_API_KEY"),
        ({"api_key": "secret\nline"}, "one line"),
        ({"parallel": 4}, "only a server"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(InputError, match=message) as caught:
        Assistant(**settings)
    assert "secret" not in str(caught.value)


def test_the_queue_lets_as_many_jobs_run_as_a_server_takes():
    queue = ModelQueue(waiting=0, running=2)
    queue.wait(Event(), 2)
    queue.wait(Event(), 2)
    with pytest.raises(BusyError):
        queue.join(Event())
