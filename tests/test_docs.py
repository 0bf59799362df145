import re
import shlex
from pathlib import Path

import pytest
import typer
from scripted import ScriptedRuntime, scripted_embedder, scripted_sensor

from tactful import Assistant
from tactful.assistant.cli import app
from tactful.runtimes import loading

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/using.md", "docs/emotions.md", "docs/captions.md"]
)
def test_the_python_examples_run(page, monkeypatch, capsys):
    monkeypatch.setattr(loading, "load_embedder", lambda *_: scripted_embedder)
    monkeypatch.setattr(loading, "load_runtime", lambda *_: ScriptedRuntime())
    monkeypatch.setattr(loading, "load_encoder", lambda *_: scripted_sensor)
    monkeypatch.setattr(loading, "encoder_gguf", lambda *_: None)
    exec("\n".join(blocks(page, "python")), {})
    assert re.search("I missed (our )?dinner", capsys.readouterr().out)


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


PAGES = sorted([ROOT / "README.md", ROOT / "training/README.md", *ROOT.glob("docs/*.md")])
COMMANDS = [
    line
    for page in PAGES
    for block in blocks(page, "sh")
    for line in re.findall(r"^(?:\w+=\S+ )*tactful\b(.*)", block.replace("\\\n", ""), re.MULTILINE)
]


@pytest.mark.parametrize("line", COMMANDS)
def test_each_command_in_the_docs_is_understood(line):
    words = shlex.split(line.partition(" > ")[0], comments=True)
    name = words.pop(0) if words and not words[0].startswith("-") else "serve"
    context = typer.main.get_command(app).commands[name].make_context(name, words)
    assert not context.args


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_each_link_in_the_docs_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
