"""Which of a server's models a --model value stands for."""

from typing import NamedTuple

from tactful.errors import ModelError
from tactful.runtimes.catalog import catalog


class Served(NamedTuple):
    id: str
    base: str | None = None
    """Where `id` has Tactful's adapter, the model to ask for work without it."""


def served_model(name: str, listed: list[str], server: str) -> Served:
    """A name that Tactful does not know goes as it is: not every server lists all that it takes."""
    known, offer = catalog(), f"Name one with --model: {', '.join(listed[:12])}."
    if name == "auto":
        if "light" not in listed and len(listed) > 1:
            raise ModelError(f"{server} has {len(listed)} models.", offer)
        name = "light" if "light" in listed else next(iter(listed), "default")
    if name not in known:
        return Served(name)
    model = known[name]
    if model.adapter and name in listed:
        bases = [base for base in (f"{name}-base", model.repo) if base in listed]
        return Served(name, next(iter(bases), name))
    # llama-server answers to any name, so only the list shows that it has this model.
    aliases = [name] if model.adapter else [name, model.repo]
    if found := next((alias for alias in aliases if alias in listed), None):
        return Served(found)
    raise ModelError(
        f"{server} has no model called {name}.", offer if listed else "Give --model its name there."
    )
