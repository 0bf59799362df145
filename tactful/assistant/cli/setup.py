"""The commands that look after the installation."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from tactful.assistant.cli.options import with_assistant

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

app = Typer()


@app.command()
@with_assistant
def doctor(
    assistant: "Assistant",
    download: Annotated[bool, Option("--download", help="Fetch every model now.")] = False,
) -> None:
    """Show the hardware, the model, the runtime and the paths in use."""
    from tactful.assistant.doctor import report

    if download:
        assistant.download()
    for name, value in report(assistant.settings, assistant.models.choice).items():
        print(f"{name + ':':<12}{value}")


@app.command()
def export(folder: Annotated[Path, Argument(help="Where to write it.")]) -> None:
    """Write light's adapter as a PEFT folder, for vLLM."""
    from tactful.runtimes.adapter_export import export_adapter
    from tactful.runtimes.catalog import find_model

    model = find_model("light")
    rank = export_adapter(model, folder)
    print(
        f"vllm serve {model.repo} --revision {model.revision} --served-model-name light-base "
        f"--enable-lora --max-lora-rank {rank} --lora-modules {shlex.quote(f'light={folder}')}"
    )
