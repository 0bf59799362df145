"""Gold labels beside generated ones, as in Figure 4 of the emotion reasoning paper."""

import warnings
from pathlib import Path
from typing import BinaryIO

from matplotlib.figure import Figure

from tactful.engine.lexicon import lexicon
from tactful.engine.results import Annotation
from tactful.errors import InputError

MOST_BARS = 24
COLOURS = {
    **{"joy": "#e0a400", "love": "#e56b9f", "sadness": "#3b7dd8", "fear": "#8a5cd1"},
    **{"anger": "#d9483b", "disgust": "#5a9e3a", "shame": "#c9762b", "guilt": "#8c6a52"},
    **{"surprise": "#1fa9a0", "interest": "#5fb6d9"},
}

# The warning would put characters of the user's labels in the server's log.
warnings.filterwarnings("ignore", "Glyph .* missing from")


def plot_labels(result: Annotation, target: Path | BinaryIO) -> None:
    """Bars of one colour are of one basic family."""
    panels = {"Gold labels": result.gold, "Generated": result.generated}
    shown = {title: dict(list(c.items())[:MOST_BARS]) for title, c in panels.items() if c}
    tallest = max(map(len, shown.values()), default=1)
    figure = Figure((4 * len(shown) or 4, 1.2 + 0.26 * tallest), dpi=150, layout="constrained")
    for place, (title, counts) in enumerate(shown.items(), 1):
        axes = figure.add_subplot(1, len(shown), place, sharex=next(iter(figure.axes), None))
        families = [word.family if (word := lexicon().get(label)) else "" for label in counts]
        colours = [COLOURS.get(family, "#9a9a9a") for family in families]
        axes.bar_label(
            axes.barh(range(len(counts)), list(counts.values()), color=colours), padding=3
        )
        axes.set_yticks(range(len(counts)), [label[:24] for label in counts], parse_math=False)
        axes.set(ylim=(tallest - 0.4, -0.6), xticks=[])
        more = len(panels[title]) > len(counts)
        axes.set_title(f"{title} (the commonest {MOST_BARS})" if more else title, loc="left")
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    try:
        figure.savefig(target)
    except OSError as error:
        hint = "The annotated table was written."
        raise InputError(f"Cannot draw in {target}: {error.strerror}.", hint) from error
