"""The model and the runtime: the user's where named, else the best that runs comfortably here."""

from typing import NamedTuple

from tactful.runtimes.catalog import Needs, catalog, find_model
from tactful.runtimes.hardware import Machine, this_machine
from tactful.settings import Settings

BEST_FIRST = ("large", "standard", "light")


class Choice(NamedTuple):
    model: str
    runtime: str
    reason: str = ""
    """Why this model, if the user did not name it."""

    def applied_to(self, settings: Settings) -> Settings:
        return settings.model_copy(update={"model": self.model, "runtime": self.runtime})


def choose(settings: Settings, machine: Machine | None = None) -> Choice:
    name, runtime = settings.model, settings.runtime
    if runtime == "openai" or "auto" not in (name, runtime):
        return Choice(name, runtime)
    machine = machine or this_machine(with_card=runtime != "llama.cpp")
    card = machine.card if runtime != "llama.cpp" else None
    if name != "auto":
        model = find_model(name)
        on_card = card is not None and not model.only_gguf and card >= model.needs.card
        return Choice(name, "transformers" if on_card else "llama.cpp")

    for name in BEST_FIRST:
        needs = catalog()[name].needs
        if card is not None and card >= needs.card:
            return Choice(name, "transformers", f"the best for a GPU with {card:.0f} GB free")
        if runtime != "transformers" and _without_card(needs, machine):
            return Choice(name, "llama.cpp", f"the best for {machine}")
    if runtime == "transformers":
        return Choice("light", runtime, "the smallest, as transformers has no GPU with room here")
    return Choice("light", "llama.cpp", f"the best for {machine}")


def _without_card(needs: Needs, machine: Machine) -> bool:
    if machine.apple:
        return needs.apple is not None and machine.memory >= needs.apple
    return (
        needs.cores is not None and machine.cores >= needs.cores and machine.memory >= needs.memory
    )
