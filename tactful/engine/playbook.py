"""The step pools, guidelines and prompts: ours, with a user's own folder laid over them."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import jinja2
from jinja2.meta import find_undeclared_variables
from jinja2.sandbox import SandboxedEnvironment
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo

from tactful.engine.data_files import load
from tactful.engine.lexicon import lexicon
from tactful.errors import InputError

PACKAGE = Path(__file__).parent.parent
JOBS = ("suggest", "rewrite", "caption", "describe")
FRAMES = (*JOBS, "feel", "context", "score", "see")
# The jobs whose tone may also be any emotion of the lexicon.
_ANY_EMOTION = ("caption", "describe")
_FIXED = {"principles", "situations", "adapted", "examples", "domain", "kind"}
_VARIABLES = _FIXED | {
    *(
        "tone",
        "lines",
        "background",
        "draft",
        "subject",
        "response",
        "thoughts",
        "opening",
        "feeling",
    ),
    *("guidelines", "facts", "intent", "approach", "labels", "foreign"),
}
_jinja = SandboxedEnvironment(undefined=jinja2.StrictUndefined)


@cache
def template(source: str) -> jinja2.Template:
    return _jinja.from_string(source)


def _compiles(source: str) -> str:
    try:
        unknown = find_undeclared_variables(_jinja.parse(source)) - _VARIABLES
        template(source)
    except jinja2.TemplateError as error:
        raise ValueError(f"broken template ({error.message})") from error
    if unknown:
        raise ValueError(f"there is no variable called {min(unknown)}")
    return source


def _renders(source: str) -> str:
    try:
        template(source).render(tone="")
    except jinja2.TemplateError as error:
        raise ValueError(f"{error.message}; a wording may use only tone") from error
    return source


@cache
def _pattern(*sources: str) -> re.Pattern[str]:
    return re.compile(rf"(?:\b|(?='))(?:{'|'.join(sources)})\b", re.IGNORECASE)


def _is_pattern(source: str) -> str:
    try:
        re.compile(f"(?:{source})")
    except re.error as error:
        raise ValueError(f"broken regular expression ({error.msg})") from error
    return source


def _one_of(table: str) -> AfterValidator:
    def check(name: str, info: ValidationInfo) -> str:
        known = getattr(info.context, table)
        if name not in known:
            raise ValueError(f"{name} is not one of {', '.join(known)}")
        return name

    return AfterValidator(check)


Template = Annotated[str, AfterValidator(_compiles)]
Wordings = Annotated[list[Annotated[Template, AfterValidator(_renders)]], Field(min_length=1)]
Phrases = Annotated[list[Annotated[str, AfterValidator(_is_pattern)]], Field(min_length=1)]
PhraseLists = list[Annotated[str, _one_of("phrases")]]


class Guideline(BaseModel):
    model_config = ConfigDict(extra="forbid")

    basis: str = ""
    text: str
    approaches: list[str] = []
    avoid: PhraseLists = []
    allow: PhraseLists = []
    """Lifts what another guideline in force would avoid."""


class Situation(Guideline):
    approaches: list[str] = Field(min_length=1)
    word: str
    reading: str
    definition: str
    dispute: bool = False
    sincere: bool = False
    """Cannot be the situation of a sarcastic message."""


class Tone(Guideline):
    aliases: list[str] = []
    not_for: list[Annotated[str, _one_of("situations")]] = []


class CareGuideline(Guideline):
    note: str
    draft_note: str
    facts: list[str] = []


class Example(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str
    context: str
    feeling: str
    reason: str


class Domain(BaseModel):
    model_config = ConfigDict(extra="forbid")

    about: str
    examples: list[Example] = Field(min_length=1, max_length=10)


class Playbook:
    def __init__(self, folder: Path | None = None) -> None:
        """An entry in one of `folder`'s files adds to ours, or replaces the one of its name."""
        self._folder = folder
        self._read: set[Path] = set()
        self.phrases = self._table("guidelines/phrases", Phrases)
        self.jobs = self._table("guidelines/jobs", Guideline, fixed_names=True)
        self.situations = self._table("guidelines/situations", Situation)
        self.care = self._table("guidelines/care", CareGuideline, fixed_names=True)
        self.tones = {
            "suggest": self._table("guidelines/tones", Tone),
            "rewrite": self._table("guidelines/rewrite_tones", Tone),
            "caption": self._table("guidelines/caption_tones", Tone),
            "describe": self._table("guidelines/describe_tones", Tone),
        }
        self.hostility = self._table("guidelines/hostility", str, fixed_names=True)
        self.labels = self._table("prompts/labels", dict[str, str], fixed_names=True)
        self.examples = self._table("prompts/examples", list[dict[str, Any]])
        self.domains = self._table("prompts/domains", Domain)
        self.frames = {
            job: self._table(f"prompts/{job}", Template, fixed_names=True) for job in FRAMES
        }
        self.pools = {
            job: self._table(f"step_pools/{job}", Wordings, fixed_names=True) for job in JOBS
        }
        if folder:
            self._refuse_strays(folder)
            self._refuse_messages_in_system(folder)

    def tone(self, job: str, name: str) -> tuple[str, Tone]:
        tones, given = self.tones[job], name.strip().casefold()
        own = {key.casefold() for key in tones}
        if given not in own:
            name = next((key for key, tone in tones.items() if given in tone.aliases), name)
        if job in _ANY_EMOTION and name.casefold() not in own and (word := lexicon().get(given)):
            pleased = ["loss"] if word.family == "joy" else []
            guideline = {"text": "", "not_for": pleased}
            return word.adjective, Tone.model_validate(guideline, context=self)
        return look_up("tone", name, tones)

    def domain(self, name: str | None) -> str | None:
        """The domain's own name. A plural will do: "tweets"."""
        if not name or name in self.domains:
            return name or None
        return look_up("domain", name.removesuffix("s"), self.domains)[0]

    def find(self, phrases: str, text: str) -> list[str]:
        """The phrases of the named list that are in the text."""
        return [match[0] for match in self.matches(phrases, text)]

    def matches(self, phrases: str, text: str) -> Iterator[re.Match[str]]:
        return _pattern(*self.phrases[phrases]).finditer(text.replace("’", "'"))

    def find_by_line(self, phrases: str, text: str) -> dict[str, str]:
        """For each line of the named list that has one, its first phrase in the text."""
        return {line: m[0] for line in self.phrases[phrases] if (m := _pattern(line).search(text))}

    def _table(self, name: str, entry: Any, *, fixed_names: bool = False) -> dict[str, Any]:
        table = load(PACKAGE / f"{name}.yaml", dict[str, entry], self)
        if self._folder and (own := self._folder / f"{name}.yaml").exists():
            key: Any = Literal[tuple(table)] if fixed_names else str
            table |= load(own, dict[key, entry], self)
        self._read.add(Path(f"{name}.yaml"))
        return table

    def _refuse_messages_in_system(self, folder: Path) -> None:
        """What a model made of `system` is kept on disk."""
        for job, frame in self.frames.items():
            if used := find_undeclared_variables(_jinja.parse(frame.get("system", ""))) - _FIXED:
                raise InputError(
                    f"{folder / 'prompts' / job}.yaml uses {min(used)} in system.",
                    "Move it to user: system is the same for every request.",
                )

    def _refuse_strays(self, folder: Path) -> None:
        names = ", ".join(sorted(path.as_posix() for path in self._read))
        own = {
            path.relative_to(folder) for path in [*folder.glob("*.y*ml"), *folder.glob("*/*.y*ml")]
        }
        if stray := own - self._read:
            raise InputError(f"{folder / min(stray)} would be ignored.", f"Name it one of {names}.")
        if not own:
            raise InputError(f"{folder} holds no playbook files.", f"Add any of {names}.")


def look_up(kind: str, name: str, table: dict[str, Any]) -> tuple[str, Any]:
    for key, entry in table.items():
        if key.casefold() == name.strip().casefold():
            return key, entry
    raise InputError(f"There is no {kind} called {name[:40]!r}.", f"Pick from {', '.join(table)}.")
