"""What each job takes, and the limits on it. Every interface builds these."""

import binascii
import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from tactful.chats import Turn, read
from tactful.engine.labels import Labels, typed_labels
from tactful.errors import InputError, TooLargeError

MAX_DRAFT = 20_000
MAX_ARTICLE = 200_000
MAX_NOTE = 500
MAX_REPLIES = 6
MAX_EMOTIONS = 10
MAX_MOMENTS = 200
MAX_SENT_FILE = 6_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")
_DATA_URL = re.compile(r"\Adata:[^,]{0,200};base64,")


def _whole(text: str) -> str:
    if _SURROGATE.search(text):
        raise ValueError("holds half of a character (a lone surrogate)")
    return text


def _whole_turns(turns: list[Turn]) -> list[Turn]:
    for turn in turns:
        _whole(turn.speaker + turn.text)
    return turns


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


def _typed(labels: object) -> object:
    return typed_labels(labels) if isinstance(labels, str) else labels


def _usable(labels: list[str] | dict[str, str]) -> list[str] | dict[str, str]:
    Labels.of(labels)
    return labels


def _decoded(image: object) -> object:
    if not isinstance(image, str):
        return image
    try:
        encoded = "".join(_DATA_URL.sub("", image).split())
        return binascii.a2b_base64(encoded, strict_mode=True)
    except ValueError:
        raise ValueError("is not base64") from None


Text = Annotated[str, AfterValidator(_whole)]
Note = Annotated[str, Field(max_length=MAX_NOTE), AfterValidator(_whole)]
Turns = Annotated[list[Turn], AfterValidator(_whole_turns)]
Draft = Annotated[str, Field(max_length=MAX_DRAFT), AfterValidator(_whole)]
Passage = Annotated[Draft, AfterValidator(_not_blank)]
Article = Annotated[
    str, Field(max_length=MAX_ARTICLE), AfterValidator(_whole), AfterValidator(_not_blank)
]
Picture = Annotated[bytes, Field(min_length=1), BeforeValidator(_decoded)]
LabelSet = Annotated[
    list[Text] | dict[Text, Text], BeforeValidator(_typed), AfterValidator(_usable)
]
Seed = Annotated[int, Field(ge=0, lt=2**31, description="Another seed gives other wordings.")]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def of(cls, **fields: Any) -> Self:
        """Build the request, leaving out what is None, with a fault as one line."""
        try:
            return cls(**{name: value for name, value in fields.items() if value is not None})
        except ValidationError as error:
            raise input_error(error.errors()) from error

    @classmethod
    def from_json(cls, body: bytes) -> Self:
        try:
            return cls.model_validate_json(body)
        except ValidationError as error:
            raise input_error(error.errors()) from error


class ReadRequest(Request):
    text: Text
    chat: Note | None = Field(None, description="Which chat, if the text holds several.")


class ConversationRequest(Request):
    turns: Turns | None = Field(None, description="The conversation, oldest first.")
    text: Text | None = Field(None, description="A pasted conversation, in place of turns.")
    chat: Note | None = Field(None, description="Which chat, if the text holds several.")

    @model_validator(mode="after")
    def _one_conversation(self) -> Self:
        if (self.turns is None) == (self.text is None):
            raise ValueError("give the conversation as either turns or text")
        return self

    def conversation(self) -> list[Turn]:
        return self.turns or [] if self.text is None else read(self.text, self.chat).turns


class SuggestRequest(ConversationRequest):
    me: Note | None = Field(None, description="The speaker who is the user.")
    tone: Note = "empathy"
    intent: Note | None = Field(None, description="What every reply must say.")
    background: Note | None = Field(None, description="What the chat does not say.")
    situation: Note | None = Field(None, description="Corrects the reading.")
    sarcastic: bool | None = Field(None, description="Corrects whether they mean the opposite.")
    count: int = Field(3, ge=0, le=MAX_REPLIES, description="0 gives the reading alone.")
    variety: float = Field(0, ge=0, le=1, description="0 gives the likeliest, safest wording.")
    seed: Seed = 0


class CheckRequest(Request):
    text: Draft


class RewriteRequest(CheckRequest):
    tone: Note = "warm"
    turns: Turns | None = Field(None, description="The conversation that the draft answers.")
    me: Note | None = None
    seed: Seed = 0


class SubjectRequest(Request):
    text: Article | None = Field(None, description="An article, or any other text.")
    image: Picture | None = Field(None, repr=False, description="A photo or video, in base64.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        offered = [name for name in ("turns", "text", "image") if name in type(self).model_fields]
        if sum(getattr(self, name) is not None for name in offered) != 1:
            raise ValueError(f"give exactly one of {', '.join(offered)}")
        return self


class CaptionRequest(SubjectRequest):
    tone: Note = Field("intriguing", description="A tone such as humorous, or any emotion.")
    count: int = Field(3, ge=1, le=MAX_REPLIES)
    seed: Seed = 0


class DescribeRequest(SubjectRequest):
    tone: Note = Field("warm", description="A tone such as humorous, or any emotion.")
    seed: Seed = 0


class ScoreRequest(SubjectRequest):
    turns: Turns | None = Field(None, min_length=1, description="The conversation answered.")
    me: Note | None = Field(None, description="The speaker who responds.")
    response: Passage = Field(description="The reply, caption or description to rate.")


class EmotionOptions(Request):
    domain: Note | None = Field(None, description="account, tweet, chat, customer or your own.")
    effort: Literal["quick", "thorough", "paper"] = "quick"
    seed: Seed = 0


class FeelRequest(EmotionOptions):
    text: Passage
    labels: LabelSet | None = Field(None, description="A list, or each label's definition.")


class ExplainRequest(EmotionOptions):
    text: Passage
    top: int = Field(3, ge=1, le=MAX_EMOTIONS)


class TimelineRequest(ConversationRequest):
    last: int = Field(40, ge=1, le=MAX_MOMENTS, description="How many recent messages to read.")


class AnnotateOptions(EmotionOptions):
    column: Note | None = Field(None, description="The column of texts, if it cannot be told.")
    sheet: Note | None = Field(None, description="The sheet, in a workbook of several.")
    gold: Note | None = Field(None, description="A column of known labels to compare with.")
    labels: LabelSet | None = None
    labels_only: bool = Field(False, description="Leave out the emotions and their reasons.")
    sample: int | None = Field(None, ge=1, description="Annotate this many rows, drawn at random.")
    top: int = Field(3, ge=1, le=MAX_EMOTIONS)


class AnnotateRequest(AnnotateOptions):
    name: Note = Field(description="The file's name, whose ending gives its format.")
    file: Annotated[str, Field(max_length=MAX_SENT_FILE * 4 // 3, description="In base64.")]


def input_error(faults: Sequence[Any]) -> InputError:
    """The first of pydantic's faults, without the value: that could be a private message."""
    fault = faults[0]
    place = ".".join(str(part) for part in fault["loc"] if part != "body") or "The request"
    place = place[:60].encode(errors="replace").decode()
    if fault["type"] == "string_too_long":
        limit = fault["ctx"]["max_length"]
        return TooLargeError(f"{place} is over {limit:,} characters.", "Shorten or split it.")
    problem = fault["msg"].removeprefix("Value error, ")
    return InputError(f"{place}: {problem}.", "Correct that and try again.")
