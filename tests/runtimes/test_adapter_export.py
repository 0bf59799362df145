"""The exported adapter is one that PEFT loads by itself, to the same effect."""

import json
from threading import Event

import pytest
from peft import PeftModel
from safetensors.numpy import load_file
from test_transformers_runtime import OPTIONS, PROMPT, Reference, load
from typer.testing import CliRunner

from tactful.assistant.cli import app
from tactful.errors import InputError
from tactful.runtimes.adapter_export import export_adapter
from tactful.runtimes.catalog import Model, find_model


def test_peft_gives_the_scores_that_tactful_gives(tiny_model, tiny_adapter, tmp_path):
    export_adapter(Model(repo=str(tiny_model()), adapter=str(tiny_adapter)), tmp_path)
    reference = Reference(tiny_model())
    plain = reference.scores()
    reference.model = PeftModel.from_pretrained(reference.model, tmp_path)
    ours = load(tiny_model(), tiny_adapter).score(PROMPT, OPTIONS, Event())
    assert reference.scores() == pytest.approx(ours, abs=1e-4)
    assert plain != pytest.approx(ours, abs=1e-2)


def test_the_command_exports_all_of_lights_adapter(tmp_path):
    result = CliRunner().invoke(app, ["export", str(tmp_path / "out")])
    config = json.loads((tmp_path / "out/adapter_config.json").read_text())
    modules = len(config["target_modules"]) * len(config["layers_to_transform"])
    exported = load_file(tmp_path / "out/adapter_model.safetensors")
    assert len(exported) == 2 * modules == len(load_file(find_model("light").adapter_path))
    assert f"--max-lora-rank {config['r']} " in result.stdout


def test_a_folder_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot write"):
        export_adapter(find_model("light"), tmp_path / "file")
