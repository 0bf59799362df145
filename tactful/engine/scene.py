"""Who is answering whom, and as much of the conversation as the model should read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tactful.chats import Turn
from tactful.engine.text import MAX_TOKEN_CHARACTERS, SHORTENED, ends, one_line
from tactful.errors import InputError

ME, THEM = "Me", "Them"
# Reading is most of the wait on a CPU, and small models are misled by distant turns.
RECENT_TOKENS = 256
BURST_TOKENS = 1024
GROUP_TURNS = 20
_LEAST_WORTH_READING = 32


@dataclass
class Scene:
    me: str | None
    them: str
    turns: list[Turn]
    """Up to and including their last message."""
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, turns: list[Turn], me: str | None) -> "Scene":
        turns = spoken(turns)
        speakers = list(dict.fromkeys(turn.speaker for turn in turns))
        named = me.strip() if me else ""
        user = _find(named or ME, speakers)
        if not named and user is None and len(speakers) == 2:
            user = next(speaker for speaker in speakers if speaker != turns[-1].speaker)
        if speakers == [user]:
            raise InputError(
                "Every message here is your own, so there is nothing to answer.",
                "Add the other person's message, or say which speaker you are.",
            )
        total = len(turns)
        while turns[-1].speaker == user:
            turns.pop()
        scene = cls(named if named and user is None else user, turns[-1].speaker, turns)
        if named and user is None and len(speakers) > 1:
            listed = ", ".join(speakers[:20])
            scene.warnings.append(f"{named} has not spoken here. The speakers are {listed}.")
        if len(turns) < total:
            scene.warnings.append(f"You wrote last, so this answers {scene.them}'s last message.")
        return scene

    @property
    def unanswered(self) -> list[Turn]:
        """Everything since the user last wrote. In a group, the last speaker's burst and a page."""
        start = len(self.turns)
        while start and (speaker := self.turns[start - 1].speaker) != self.me:
            if speaker != self.them and len(self.turns) - start >= GROUP_TURNS:
                break
            start -= 1
        return self.turns[start:]

    @property
    def latest(self) -> str:
        """The end of what the other person wrote: enough to tell its language."""
        theirs = [turn.text[-500:] for turn in self.turns[-6:] if turn.speaker == self.them]
        return " ".join(theirs[-3:])

    def window(self, count: Callable[[str], int]) -> list[str]:
        """The recent turns, one line each, so that no message can pose as a speaker."""
        lines: list[str] = []
        used, in_burst, cut = 0, True, False
        for turn in reversed(self.turns):
            # Their burst comes first, and however long it is, there is room for what it answers.
            essential, in_burst = in_burst, in_burst and turn.speaker == self.them
            room = (BURST_TOKENS if in_burst else RECENT_TOKENS) - used
            room = max(room, RECENT_TOKENS // 2) if essential and not in_burst else room
            text = one_line(turn.text)
            too_long = len(text) > room * MAX_TOKEN_CHARACTERS
            size = room + 1 if too_long else count(text) + 3
            if size > room:
                if not essential or room < _LEAST_WORTH_READING:
                    break
                text, size, cut = ends(text, room, count), room, True
            lines.append(f"{self._label(turn.speaker)}: {text}")
            used += size
        if cut:
            self.warnings.append(SHORTENED)
        if len(lines) < len(self.turns):
            self.warnings.append(f"Read the last {len(lines)} of {len(self.turns):,} messages.")
        return lines[::-1]

    def _label(self, speaker: str) -> str:
        if speaker in (self.me, self.them):
            return ME if speaker == self.me else THEM
        name = re.search(r"[^\W\d_]{2,20}", speaker)
        return name[0] if name and name[0].title() not in (ME, THEM) else "Other"


def _find(name: str, speakers: list[str]) -> str | None:
    if name in speakers:
        return name
    return next((s for s in speakers if s.strip().casefold() == name.casefold()), None)


def spoken(turns: list[Turn]) -> list[Turn]:
    if turns := [turn for turn in turns if turn.text.strip()]:
        return turns
    raise InputError("The conversation is empty.", "Give at least one message.")
