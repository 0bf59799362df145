"""The commands that name and explain emotions."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from tactful.assistant.cli import terminal
from tactful.assistant.cli.options import Chat, Json, Seed, with_assistant
from tactful.assistant.cli.sources import Source, content, short_text
from tactful.errors import InputError

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

app = Typer()
Labels = Annotated[
    list[str] | None,
    Option(help='As in "joy, anger", or with definitions "smug: pleased with oneself; sad".'),
]
Domain = Annotated[str | None, Option(help="account, tweet, chat, customer or your own.")]
Effort = Annotated[str, Option(help="quick, thorough or paper.")]
Top = Annotated[int, Option(help="How many emotions at most.")]


@app.command()
@with_assistant
def feel(
    assistant: "Assistant",
    source: Source,
    labels: Labels = None,
    domain: Domain = None,
    effort: Effort = "quick",
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Give the likeliest feeling in a text, with probabilities."""
    stream = assistant.feel_stream(
        short_text(source), labels=_labels(labels), domain=domain, effort=effort, seed=seed
    )
    result = terminal.followed(stream, "Voting")
    terminal.present(result, terminal.bars(result.scores), json=json)


@app.command()
@with_assistant
def explain(
    assistant: "Assistant",
    source: Source,
    domain: Domain = None,
    effort: Effort = "quick",
    top: Top = 3,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Name the emotions in a text, each with its reason."""
    stream = assistant.explain_stream(
        short_text(source), domain=domain, effort=effort, top=top, seed=seed
    )
    result = terminal.followed(stream, "Explaining")
    lines = [f"{e.label} ({e.support:.0%}): {e.reason}" for e in result.emotions]
    terminal.present(result, lines, json=json)


@app.command()
@with_assistant
def timeline(
    assistant: "Assistant",
    source: Source,
    last: Annotated[int, Option(help="How many recent messages to read.")] = 40,
    chat: Chat = None,
    json: Json = False,
) -> None:
    """Give the feeling of each message in a conversation."""
    stream = assistant.timeline_stream(assistant.read(content(source), chat), last=last)
    result = terminal.followed(stream, "Reading")
    lines = [f"{m.label:<14}{m.speaker}: {' '.join(m.text.split())[:60]}" for m in result.moments]
    terminal.present(result, lines, json=json)


@app.command()
@with_assistant
def annotate(
    assistant: "Assistant",
    file: Annotated[Path, Argument(help="A .csv, .tsv, .jsonl or .xlsx file.")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="By default, FILE with .annotated in its name.")
    ] = None,
    column: Annotated[str | None, Option(help="The column of texts.")] = None,
    sheet: Annotated[str | None, Option(help="The sheet of a workbook.")] = None,
    labels: Labels = None,
    labels_only: Annotated[bool, Option("--labels-only", help="No emotions or reasons.")] = False,
    sample: Annotated[int | None, Option(help="Only this many rows, drawn at random.")] = None,
    gold: Annotated[str | None, Option(help="A column of known labels, for the plot.")] = None,
    plot: Annotated[
        Path | None, Option(help="Draw the labels' counts in a new PNG or SVG.")
    ] = None,
    domain: Domain = None,
    effort: Effort = "quick",
    top: Top = 3,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Add emotions and reasons to every row of a table. Run it again to resume."""
    from tactful.assistant.annotating import output_path

    if plot and (plot.exists() or not plot.parent.is_dir() or plot.suffix not in (".png", ".svg")):
        raise InputError(f"Cannot draw in {plot}.", "Name a new .png or .svg file.")
    if gold and not (plot or json):
        raise InputError("--gold is only shown in a plot.", "Add --plot counts.png.")
    stream = assistant.annotate_stream(
        file,
        output,
        column=column,
        sheet=sheet,
        labels=_labels(labels),
        labels_only=labels_only,
        sample=sample,
        gold=gold,
        domain=domain,
        effort=effort,
        top=top,
        seed=seed,
    )
    result = terminal.followed(stream, "Annotating")
    if plot:
        from tactful.assistant.label_plot import plot_labels

        plot_labels(result, plot)
    done = f"Annotated {result.rows:,} rows in {output_path(file, output)}"
    terminal.present(result, [done], json=json)
    if not result.rows:
        raise Exit(terminal.NOTHING_USABLE)


def _labels(given: list[str] | None) -> str | list[str] | None:
    """One flag holds a list, and repeated flags hold a label each."""
    return given[0] if given and len(given) == 1 else given
