"""What each job gives."""

from typing import Literal

from pydantic import BaseModel, Field

Danger = Literal["self_harm", "threat"]
Rubric = Literal["reply", "caption"]


class Feeling(BaseModel):
    speaker: str
    label: str
    cause: str


class Guess(BaseModel):
    situation: str
    reading: str = Field(description="The situation in plain words.")
    probability: float


class Reading(BaseModel):
    guesses: list[Guess] = Field(description="One situation or, when unsure, the likeliest two.")
    sarcastic: bool = Field(description="Their words seem to mean the opposite.")
    meaning: str = ""
    asks: str = Field(default="", description="What they want from the user.")
    turns_read: int
    turns_total: int


class Thought(BaseModel):
    step: str
    question: str
    answer: str


class Reply(BaseModel):
    text: str
    approach: str


class Care(BaseModel):
    kind: Danger
    note: str


class Suggestion(BaseModel):
    feeling: Feeling | None = Field(
        default=None, description="Null if the model lacks the language."
    )
    situation: str | None = None
    reading: Reading | None = None
    thoughts: list[Thought] = []
    replies: list[Reply] = []
    care: Care | None = None
    warnings: list[str] = []


class Span(BaseModel):
    start: int = Field(description="Counted in Unicode code points.")
    end: int
    why: str


class Check(BaseModel):
    hostility: float = Field(description="From 0 to 1; 0.5 and over means hostile.")
    spans: list[Span]


class Rewrite(BaseModel):
    text: str
    changed: bool
    thoughts: list[Thought] = []
    care: Care | None = None
    warnings: list[str] = []


class Captions(BaseModel):
    captions: list[str] = []
    thoughts: list[Thought] = []
    warnings: list[str] = []


class Description(BaseModel):
    text: str = Field(description="Empty if no description passed the checks.")
    thoughts: list[Thought] = []
    warnings: list[str] = []


class Score(BaseModel):
    scores: dict[str, float] = Field(description="Goleman's five dimensions, each from 1 to 5.")
    total: float | None = Field(description="Out of 25. Null if the judge lacks the language.")
    rubric: Rubric = Field(description="What the response was rated as.")
    warnings: list[str] = []


class Feel(BaseModel):
    label: str | None = Field(description="Null if the model lacks the language.")
    scores: dict[str, float] = Field(description="Each label's probability, likeliest first.")
    contexts: list[str] = []
    warnings: list[str] = []


class Emotion(BaseModel):
    label: str
    reason: str
    support: float = Field(description="Its share of the vote, from 0 to 1.")
    family: str


class Explanation(BaseModel):
    emotions: list[Emotion] = []
    contexts: list[str] = []
    warnings: list[str] = []


class Moment(BaseModel):
    turn: int = Field(description="The message's place in the conversation, from 0.")
    speaker: str
    text: str
    label: str
    valence: float = Field(description="From -1, painful, to 1, pleasant.")


class Timeline(BaseModel):
    moments: list[Moment] = []
    warnings: list[str] = []


class Annotation(BaseModel):
    rows: int = Field(description="The rows that were given a label.")
    skipped: int = Field(description="The rows that were marked as empty, too long or foreign.")
    gold: dict[str, int] = Field(description="How often each label of the gold column occurs.")
    generated: dict[str, int]
    file: str | None = Field(default=None, description="Over HTTP, the new file in base64.")
    plot: str | None = Field(default=None, description="Over HTTP, a PNG in base64.")
    warnings: list[str] = []


Result = (
    Suggestion
    | Rewrite
    | Captions
    | Description
    | Score
    | Feel
    | Explanation
    | Timeline
    | Annotation
)
