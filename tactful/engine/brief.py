"""Which guidelines govern the replies, given the appraisal and what the user asked for."""

from dataclasses import dataclass, field
from itertools import cycle, islice

from tactful.engine.appraisal import Appraisal
from tactful.engine.playbook import Guideline, Playbook

DEFAULT_TONE = "empathy"
CLARIFY = "clarify"
# A tone is dropped when the situations that it would harm are together this likely.
UNSAFE_TONE = 0.3


@dataclass
class Brief:
    tone: str
    guidelines: list[str]
    approaches: list[str]
    avoid: set[str]
    examples: list[str]
    """Keys of prompts/examples.yaml."""
    facts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def write_brief(
    playbook: Playbook, appraisal: Appraisal, tone_name: str, *, intent: bool, count: int
) -> Brief:
    job, tones = playbook.jobs["suggest"], playbook.tones["suggest"]
    warnings = []
    harm = sum(appraisal.situations.get(name, 0) for name in tones[tone_name].not_for)
    if tone_name != DEFAULT_TONE and (appraisal.danger or harm >= UNSAFE_TONE):
        warnings.append(f"The {tone_name} tone could hurt here, so these replies do not use it.")
        tone_name = DEFAULT_TONE
    tone = tones[tone_name]

    situation = playbook.situations[appraisal.situation]
    care = playbook.care[appraisal.danger] if appraisal.danger else None
    lead: Guideline = care or (tone if tone.approaches else situation)
    approaches = list(islice(cycle(job.approaches if intent else lead.approaches), count))
    if len(appraisal.guesses) > 1 and count > 1 and not (care or intent):
        approaches[-1] = CLARIFY

    # When unsure, a reply has to be safe under both readings.
    readings = [playbook.situations[guess.situation] for guess in appraisal.guesses]
    avoid = {name for entry in (job, lead, tone, *readings) for name in entry.avoid}
    if any(reading.dispute for reading in readings):
        avoid.add("promising")

    texts = [lead.text] if lead is tone else [lead.text, tone.text]
    return Brief(
        tone=tone_name,
        guidelines=[text for text in texts if text],
        approaches=approaches,
        avoid=avoid - {*tone.allow, *(care or situation).allow},
        examples=[
            appraisal.danger or appraisal.situation,
            "with_intent" if intent else f"{tone_name}_tone",
        ],
        facts=care.facts if care else [],
        warnings=warnings,
    )
