"""An email with the thread quoted below it, newest first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email import message_from_bytes, policy

from tactful.chats import wording
from tactful.chats.chat import Chat, Message, NotUnderstoodError, tidy_text
from tactful.chats.text_formats.email_senders import Sender, sender_at
from tactful.chats.text_formats.layout import Claim

_QUOTING = re.compile(r"(?: ?>)*+ ?")
_RULE = re.compile(r"[-_=]{5,100}(?:[^-_=]{1,40}[-_=]{5,100})?")
_RAW_FIELDS = [
    re.compile(rf"^(?:{key}): ", re.MULTILINE | re.IGNORECASE)
    for key in (r"\A[\w-]{2,60}", "From", "Content-Type|MIME-Version")
]


@dataclass
class _Mail:
    sender: Sender
    lines: list[str] = field(default_factory=list)


def claim(sample: str) -> Claim | None:
    if _is_saved_mail(sample):
        return Claim(False, 0)
    lines = _unquoted(sample)[1]
    for number in range(len(lines)):
        if sender_at(lines, number):
            return Claim(False, sum(len(line) + 1 for line in sample.split("\n")[:number]))
    return None


def chats(text: str) -> list[Chat]:
    return [Chat("", _messages(_decoded(text) if _is_saved_mail(text) else text))]


def _is_saved_mail(text: str) -> bool:
    """An .eml file encodes its names and its body."""
    heading = text.partition("\n\n")[0]
    return all(field.search(heading) for field in _RAW_FIELDS)


def _decoded(text: str) -> str:
    mail = message_from_bytes(tidy_text(text).encode(), policy=policy.default)
    body = mail.get_body(("plain",))
    try:
        if body is not None:
            return f"From: {mail['From']}\nSubject: -\n\n{tidy_text(body.get_content())}"
    except LookupError:
        pass
    raise NotUnderstoodError("This email has no plain text.", "Open it and copy the thread.")


def _unquoted(text: str) -> tuple[list[int], list[str]]:
    """The quoting depth of each line, and the line without its quoting."""
    depths, lines = [], []
    for line in text.split("\n"):
        quoting = _QUOTING.match(line)
        depth = quoting[0].count(">") if quoting else 0
        depths.append(depth)
        lines.append(line[quoting.end() :] if quoting and depth else line)
    return depths, lines


def _messages(text: str) -> Iterator[Message]:
    mails = _thread(*_unquoted(text))
    # A quotation may give only an address, or another spelling of the name.
    names = {mail.sender.address: mail.sender.name for mail in reversed(mails) if mail.sender.name}
    for mail in reversed(mails):
        name, address = mail.sender.name, mail.sender.address
        yield names.get(address, address) if address else name, _without_footer(mail.lines)


def _thread(depths: list[int], lines: list[str]) -> list[_Mail]:
    """Each depth of quoting belongs to one mail, so answers between quotes stay with theirs."""
    mails = [_Mail(Sender("", "", 0, quotes=False))]
    owners = {0: mails[0]}
    number = 0
    while number < len(lines):
        depth = depths[number]
        if sender := sender_at(lines, number):
            number += sender.line_count
            while number < len(lines) and not lines[number].strip():
                number += 1
            if sender.quotes and number < len(lines):
                depth = max(depth, depths[number])
            mails.append(_Mail(sender))
            owners[depth] = mails[-1]
            continue
        # A quotation that names nobody stays in the mail that quotes it, marked as one.
        nearest = next(level for level in range(depth, -1, -1) if level in owners)
        mail, line = owners[nearest], "> " * (depth - nearest) + lines[number]
        if line.strip() or mail is mails[-1] or (mail.lines and mail.lines[-1].strip()):
            mail.lines.append(line)
        number += 1
    return mails


def _without_footer(lines: list[str]) -> str:
    if "-- " in lines:
        lines = lines[: lines.index("-- ")]
    while lines and _is_footer(lines[-1].strip("> \t\xa0")):
        lines.pop()
    return "\n".join(lines)


def _is_footer(line: str) -> bool:
    unlinked = line.partition("<http")[0]
    return (
        not line or bool(_RULE.fullmatch(line)) or wording.is_phrase(unlinked, "email", "footers")
    )
