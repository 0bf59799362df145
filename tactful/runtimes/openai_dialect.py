"""What one server can do with one model, found by trying, and requests in the form that it takes.

The kind of server does not settle it: whether Ollama continues an answer depends on the model's
template, and llama-server has a switch for it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from threading import Event

import jinja2
import yaml

from tactful.runtimes.encoding import defused
from tactful.runtimes.openai_server import Answer, ChatServer, Json, RefusedError
from tactful.runtimes.protocol import Prompt, Sampling

# The most that OpenAI and Ollama give, and vLLM's default limit.
WITH_LOGPROBS = {"logprobs": True, "top_logprobs": 20}
# Not every server knows these, and a strict one refuses what it does not know.
_EXTRAS: Json = {
    "chat_template_kwargs": {"enable_thinking": False},
    "reasoning_effort": "none",
    "stream_options": {"include_usage": True},
}
_CONTINUE: Json = {"continue_final_message": True, "add_generation_prompt": False}
_OPTIONAL = (*_EXTRAS, "max_tokens", "temperature", "top_p", "seed", "stop")
_WORDING = yaml.safe_load((files(__package__) / "served.yaml").read_text(encoding="utf-8"))
_TEMPLATES = {
    name: jinja2.Template(_WORDING[name], undefined=jinja2.StrictUndefined)
    for name in ("finish", "choose")
}


@dataclass(frozen=True)
class Dialect:
    refused: frozenset[str] = frozenset()
    continues: bool = False
    logprobs: bool = False

    def request(self, model: str, prompt: Prompt, sampling: Sampling) -> Json:
        if prompt.notes and not self.continues:
            prompt = reworded(prompt, "finish")
        parts = {"system": prompt.system, "user": prompt.user, "assistant": prompt.notes}
        limit = "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"
        request = {
            "model": model,
            "messages": [
                {"role": role, "content": defused(text)}
                for role, text in parts.items()
                if text or role == "user"
            ],
            limit: sampling.max_tokens,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            "seed": sampling.seed,
            **({"stop": list(sampling.stop)} if sampling.stop else {}),
            **(_CONTINUE if prompt.notes else {}),
            **_EXTRAS,
        }
        return {name: value for name, value in request.items() if name not in self.refused}

    @property
    def lacks(self) -> str:
        """What is missing and what follows from it, to finish "The server …"."""
        if not self.logprobs:
            also = "" if self.continues else " and does not continue a begun answer"
            return (
                f"gives no log-probabilities{also}, so the model is asked to pick each label "
                "and every score is 0 or 1."
            )
        if not self.continues:
            return "does not continue a begun answer, so each step is asked for in words."
        return ""


def reworded(prompt: Prompt, wording: str, options: Sequence[str] = ()) -> Prompt:
    """The begun answer moved into the user's message, with a request for what follows it."""
    user = _TEMPLATES[wording].render(user=prompt.user, notes=prompt.notes, options=options)
    return replace(prompt, user=user, notes="")


def learn_dialect(server: ChatServer, model: str) -> Dialect:
    probe = _WORDING["probe"]
    plain = Prompt(probe["system"], probe["user"])

    def ask(dialect: Dialect, prompt: Prompt, **more: object) -> Answer:
        request = dialect.request(model, prompt, Sampling(3)) | more
        return server.ask(request, lambda _: False, Event())

    def attempt(dialect: Dialect, prompt: Prompt, **more: object) -> Answer | None:
        try:
            return ask(dialect, prompt, **more)
        except RefusedError:
            return None

    dialect = Dialect()
    while True:
        try:
            ask(dialect, plain)
            break
        except RefusedError as error:
            named = {name for name in _OPTIONAL if re.search(rf"\b{name}\b", error.message)}
            if not (fields := named - dialect.refused or set(_EXTRAS) - dialect.refused):
                raise
            dialect = replace(dialect, refused=dialect.refused | fields)

    for refused in (dialect.refused, dialect.refused | set(_CONTINUE)):
        continuing = Dialect(refused, continues=True)
        if answer := attempt(continuing, plain.plus(probe["notes"])):
            if answer.text.removeprefix(probe["notes"]).startswith(probe["next"]):
                dialect = continuing
            break
    answer = attempt(dialect, plain, **WITH_LOGPROBS)
    return replace(dialect, logprobs=bool(answer and answer.first_tokens))
