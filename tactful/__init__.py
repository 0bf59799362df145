"""Tactful: a private assistant for hard messages."""

from typing import TYPE_CHECKING, Any

from tactful.errors import TactfulError

if TYPE_CHECKING:
    from tactful.assistant.library import Assistant

__all__ = ["Assistant", "TactfulError"]


def __getattr__(name: str) -> Any:
    """Import the engine on first use, so that the command's help starts at once."""
    if name == "Assistant":
        from tactful.assistant.library import Assistant

        return Assistant
    raise AttributeError(name)
