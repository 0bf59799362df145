"""A team's house rules, enforced in code on replies and rewrites."""

import re
from typing import Annotated

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

Entry = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Entries = Annotated[
    list[Entry], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or [])
]


class HouseRules(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    facts: Entries = Field(default=[], max_length=12)
    """What replies may state, though the conversation does not."""
    never: Entries = []
    include: Entries = []

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, rules: object) -> object:
        return {str(k).lower(): v for k, v in rules.items()} if isinstance(rules, dict) else rules

    def banned(self, text: str) -> list[tuple[int, int]]:
        """Where the text has a phrase that must never be used, in any case or spacing."""
        patterns = (r"\s+".join(map(re.escape, p.replace("’", "'").split())) for p in self.never)
        return [
            match.span()
            for pattern in patterns
            for match in re.finditer(rf"(?i)(?<!\w){pattern}(?!\w)", text.replace("’", "'"))
        ]

    def completed(self, text: str) -> str:
        """The text, followed by whatever it must include and does not."""
        missing = [entry for entry in self.include if entry not in text]
        return ("\n" if "\n" in text else " ").join([text, *missing])
