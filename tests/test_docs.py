import re
from pathlib import Path

import pytest
from scripted import ScriptedRuntime, scripted_embedder, scripted_sensor

from tactful import Assistant
from tactful.runtimes import loading

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/using.md", "docs/emotions.md"])
def test_the_python_examples_run(page, monkeypatch, capsys):
    monkeypatch.setattr(loading, "load_embedder", lambda *_: scripted_embedder)
    monkeypatch.setattr(loading, "load_runtime", lambda *_: ScriptedRuntime())
    monkeypatch.setattr(loading, "load_encoder", lambda *_: scripted_sensor)
    monkeypatch.setattr(loading, "encoder_gguf", lambda *_: None)
    exec("\n".join(blocks(page, "python")), {})
    assert "I missed dinner." in capsys.readouterr().out


def test_the_playbook_examples_load(tmp_path, runtime):
    tone, rules = blocks("docs/playbook.md", "yaml")
    (tmp_path / "book/guidelines").mkdir(parents=True)
    (tmp_path / "book/guidelines/tones.yaml").write_text(tone)
    (tmp_path / "rules.yaml").write_text(rules)
    assistant = Assistant(
        backend=runtime, playbook=tmp_path / "book", rules=tmp_path / "rules.yaml"
    )
    result = assistant.suggest("Ana: You missed dinner", tone="concierge")
    assert result.replies[0].text.endswith("555 0100.")
