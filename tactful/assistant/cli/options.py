"""The flags that commands share, and the Assistant that the settings among them describe."""

import inspect
import logging
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

# Each field of Settings that has a flag, with its help and the name of its value.
SETTINGS = {
    "model": ("light, standard, large, a GGUF file or a repository.", "NAME"),
    "runtime": ("llama.cpp, transformers or openai.", "NAME"),
    "base_url": ("An OpenAI-compatible server to use.", "URL"),
    "parallel": ("Requests in flight to that server.", "N"),
    "quantize": ("On a GPU: bf16, 8bit or nf4.", "KIND"),
    "vision_model": ("The model that looks at pictures.", "NAME"),
    "judge_model": ("Another model for `score`.", "NAME"),
    "judge_url": ("Another server for `score`.", "URL"),
    "playbook": ("Your own tones, guidelines and domains.", "FOLDER"),
    "rules": ("A file of house rules.", "FILE"),
}

Chat = Annotated[str | None, Option(help="Which chat, in an export that holds several.")]
Me = Annotated[str | None, Option(help="Which speaker you are.")]
Seed = Annotated[int, Option(help="Another seed gives other wordings.")]
Json = Annotated[bool, Option("--json", help="Print the API's JSON.")]


def with_assistant(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the settings' flags in place of its first parameter, an Assistant."""

    @wraps(command, assigned=("__name__", "__doc__"))
    def run(**options: Any) -> None:
        command(new_assistant(**{name: options.pop(name) for name in SETTINGS}), **options)

    _, *own = inspect.signature(command).parameters.values()
    run.__signature__ = inspect.Signature([*own, *map(_flag, SETTINGS)])  # type: ignore[attr-defined]
    del run.__wrapped__
    return run


def new_assistant(**settings: Any) -> "Assistant":
    from tactful.assistant.cli.terminal import ProgressLine
    from tactful.assistant.library import Assistant

    log = logging.getLogger("tactful")
    if not log.handlers:
        log.addHandler(_Notices())
        log.setLevel(logging.INFO)
    return Assistant(progress=ProgressLine(), **settings)


class _Notices(logging.Handler):
    """What start-up has to say, on stderr and clear of the progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        from tactful.assistant.cli.terminal import say

        say(self.format(record), err=True)


def _flag(name: str) -> inspect.Parameter:
    about, value = SETTINGS[name]
    flag = f"--{name.replace('_', '-')}"
    option = Option(flag, help=f"{about} [env: TACTFUL_{name.upper()}]", metavar=value)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )
