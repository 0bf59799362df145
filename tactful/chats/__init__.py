"""Pasted text and chat exports in, a Conversation out."""

from tactful.chats.conversation import UNNAMED, Conversation, Turn
from tactful.chats.limits import MAX_BYTES
from tactful.chats.reading import read
from tactful.chats.selection import SeveralChatsError

__all__ = ["MAX_BYTES", "UNNAMED", "Conversation", "SeveralChatsError", "Turn", "read"]
