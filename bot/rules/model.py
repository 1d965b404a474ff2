"""The base of everything stored, and the ranges of its numbers."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.rules.credits import MAX_CREDITS

MAX_SCORE = 20
MAX_STRESS = 20
STARTING_STRESS = 2

Track = Literal["debt", "outlaw"]
Edge = Literal["advantage", "disadvantage"]
PortClass = Literal["S", "A", "B", "C", "X"]

Id = Annotated[str, Field(pattern=r"^[0-9a-z]{1,16}$")]
Score = Annotated[int, Field(strict=True, ge=0, le=MAX_SCORE)]
D20 = Annotated[int, Field(strict=True, ge=1, le=20)]
Face = Annotated[int, Field(strict=True, ge=0, le=99)]
Stress = Annotated[int, Field(strict=True, ge=0, le=MAX_STRESS)]
Loyalty = Annotated[int, Field(strict=True, ge=0, le=100)]
Credits = Annotated[int, Field(strict=True, ge=0, le=MAX_CREDITS)]
Positive = Annotated[int, Field(strict=True, ge=1, le=MAX_CREDITS)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A changed copy. Unlike `model_copy` it validates, so no rule can produce a crew that will not load."""
        return type(self)(**self.__dict__ | changes)
