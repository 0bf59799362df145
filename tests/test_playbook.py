import pytest
from scripted import ScriptedRuntime, scripted_sensor

from tactful import Assistant
from tactful.engine.playbook import Playbook
from tactful.errors import InputError

CHAT = "Ana: You missed dinner again"


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def test_every_step_has_six_wordings_and_every_guideline_a_basis():
    playbook = Playbook()
    assert all(len(set(pool)) >= 6 for job in playbook.pools.values() for pool in job.values())
    tables = [playbook.jobs, playbook.situations, playbook.care, *playbook.tones.values()]
    assert all(entry.basis for table in tables for entry in table.values())


def test_a_users_folder_adds_a_tone_and_replaces_a_steps_wordings(tmp_path, runtime):
    write(tmp_path, "guidelines/tones.yaml", "pirate:\n  basis: Fun\n  text: Talk of the sea.\n")
    write(tmp_path, "step_pools/suggest.yaml", "plan:\n  - How to be {{ tone }}?\n")
    result = Assistant(backend=runtime, playbook=tmp_path).suggest(CHAT, tone="pirate")
    assert result.thoughts[-1].question == "How to be pirate?"
    assert "Talk of the sea." in runtime.reply_prompts[0].notes


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("step_pools/suggest.yaml", "plan:\n  - Fine?\n  - How {{ tone ?\n", 3),
        ("step_pools/suggest.yaml", "plan:\n  - How {{ mood }}?\n", 2),
        ("step_pools/suggest.yaml", "plan:\n  - Fine?\nplam:\n  - Typo?\n", 3),
        ("prompts/suggest.yaml", "\nasks: They {{ nonsense }}\n", 2),
        ("guidelines/tones.yaml", "a:\n  basis: b\n  text: c\n  txet: d\n", 4),
        ("guidelines/tones.yaml", "a:\n  basis: b\n  text: c\n  avoid: [nothing]\n", 4),
        ("guidelines/tones.yaml", "# Mine\nbare:\n  basis: c\n", 2),
        ("guidelines/tones.yaml", "a:\n  basis: b\n text: c\n", 3),
        ("guidelines/phrases.yaml", "mine:\n  - fine\n  - (open\n", 3),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, name, text, line):
    path = write(tmp_path, name, text)
    with pytest.raises(InputError) as raised:
        Assistant(playbook=tmp_path)
    assert raised.value.message.startswith(f"{path}, line {line}:")


@pytest.mark.parametrize("name", ["guidelines/tone.yaml", "tones.yaml", "guidelines/tones.yml"])
def test_a_misnamed_file_is_not_ignored_in_silence(tmp_path, name):
    write(tmp_path, name, "")
    with pytest.raises(InputError, match=r"would be ignored.*guidelines/tones\.yaml"):
        Assistant(playbook=tmp_path)


RULES = """\ufeffFacts:
  - Refunds take 5 days.
never: [unfortunately, "our policy"]
include: "Ref: Acme support"
""".replace("\n", "\r\n")


def with_rules(tmp_path, replies):
    rules = write(tmp_path, "rules.yaml", RULES)
    return Assistant(backend=ScriptedRuntime(replies=replies), sensor=scripted_sensor, rules=rules)


def test_house_rules_give_facts_ban_phrases_and_add_required_text(tmp_path):
    assistant = with_rules(tmp_path, ["UNFORTUNATELY not.", "Sorry. Refunds take 5 days."])
    [reply] = assistant.suggest(CHAT, count=1).replies
    assert reply.text == "Sorry. Refunds take 5 days. Ref: Acme support"


def test_house_rules_hold_in_rewrites_even_of_a_civil_draft(tmp_path):
    assistant = with_rules(tmp_path, ["Our  policy is to wait.", "We have to wait."])
    result = assistant.rewrite("Unfortunately we have to wait.")
    assert (result.text, result.changed) == ("We have to wait. Ref: Acme support", True)
