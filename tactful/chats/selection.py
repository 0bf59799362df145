"""Choosing one chat from an export that may hold several."""

from tactful.chats.chat import Chat, tidy_name
from tactful.chats.namesakes import Namesakes
from tactful.errors import InputError

_MOST_LISTED = 20


class SeveralChatsError(InputError):
    """The export holds several chats. `chats` has the names that `read(chat=...)` accepts."""

    def __init__(self, chats: list[str], unknown: str | None = None) -> None:
        listed = chats[:_MOST_LISTED]
        last = f"{len(chats) - len(listed)} more" if len(chats) > len(listed) else listed.pop()
        message = f"This export holds {len(chats)} chats: {', '.join(listed)} and {last}."
        if unknown is not None:
            message = f"No chat is called {unknown!r}. {message}"
        super().__init__(message, "Pick one with --chat.")
        self.chats = chats


def choose(chats: list[Chat], wanted: str | None) -> Chat:
    if not chats:
        return Chat("", [])
    if len(chats) == 1 and not (wanted and chats[0].name):
        return chats[0]
    namesakes = Namesakes()
    named = {
        namesakes.name(number, tidy_name(chat.name) or f"Chat {number}"): chat
        for number, chat in enumerate(chats, 1)
    }
    if not wanted:
        raise SeveralChatsError(list(named))
    if wanted in named:
        return named[wanted]
    alike = [name for name in named if name.casefold() == tidy_name(wanted).casefold()]
    if len(alike) == 1:
        return named[alike[0]]
    if len(named) > 1:
        raise SeveralChatsError(list(named), wanted)
    raise InputError(
        f"No chat is called {wanted!r}. This export holds only {next(iter(named))}.",
        "Leave out --chat to read it.",
    )
