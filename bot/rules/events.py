"""What happened, as data. Events are stored in the ledger and in exports, so a field is never renamed."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from bot.rules.model import D20, Credits, Edge, Face, Id, Loyalty, Model, Score, Stress, Track
from bot.rules.text import Name, Note, RowText, tidy
from bot.rules.things import ConditionKind

Remark = Literal[
    "outlaw_hint",
    "located",
    "no_contractors",
    "on_the_tab",
    "off_the_tab",
    "borrowed_upgrade",
    "borrowed_repair",
    "borrowed_cybermods",
    "took_contact",
    "took_fuel",
    "surrendered",
    "resisted",
    "ticket",
    "unpaid_job",
    "other_jobs_open",
    "creditor_upset",
    "called",
    "bribes",
    "new_identity",
    "on_leave",
    "new_channel",
    "new_role",
    "no_role",
    "retired",
    "restored",
]
Label = RowText  # long enough for any thing with its note
Value = (
    Annotated[bool, Field(strict=True)]
    | Credits
    | Annotated[str, Field(max_length=400), AfterValidator(tidy)]
    | Annotated[tuple[Stress, ...], Field(max_length=5)]
    | None
)


class Checked(Model):
    type: Literal["checked"] = "checked"
    track: Track
    score: Score
    faces: tuple[D20, ...] = Field(min_length=1, max_length=2)
    kept: D20
    edge: Edge | None = None

    @property
    def passed(self) -> bool:
        return self.kept > self.score


class Drawn(Model):
    """A table row came up. It keeps its own wording, whatever happens to the table later."""

    type: Literal["drawn"] = "drawn"
    track: Track
    name: Name
    text: RowText
    effect: Name | None = None
    rerolled: D20 | None = None


class Priced(Model):
    type: Literal["priced"] = "priced"
    face: Face
    amount: Credits


class Paid(Model):
    """2d10 × 1,000cr came in."""

    type: Literal["paid"] = "paid"
    source: Literal["payday", "loan"]
    faces: tuple[Face, Face]
    total: Credits
    share: Credits | None = None  # what each character got, if the bot split it


class Billed(Model):
    type: Literal["billed"] = "billed"
    amount: Credits
    from_sheets: bool = False


class Saved(Model):
    type: Literal["saved"] = "saved"
    name: Name
    loyalty: Loyalty
    face: Face
    passed: bool
    at_stake: bool


class Kept(Model):
    type: Literal["kept"] = "kept"
    name: Name


class Noted(Model):
    type: Literal["noted"] = "noted"
    note: Note


class Rested(Model):
    type: Literal["rested"] = "rested"
    floor: Stress


class Overstressed(Model):
    type: Literal["overstressed"] = "overstressed"
    name: Name


class Spared(Model):
    type: Literal["spared"] = "spared"
    name: Name


class LeftOver(Model):
    type: Literal["left_over"] = "left_over"
    track: Track
    amount: Credits


class Forced(Model):
    type: Literal["forced"] = "forced"
    condition: ConditionKind


class Reminded(Model):
    type: Literal["reminded"] = "reminded"
    condition: ConditionKind


class Remarked(Model):
    type: Literal["remarked"] = "remarked"
    remark: Remark


class Rewound(Model):
    type: Literal["rewound"] = "rewound"
    direction: Literal["undo", "redo"]
    number: Credits
    title: Label


class Seated(Model):
    """`person` is a random id. The name behind it is stored elsewhere, so that it can be erased."""

    type: Literal["seated"] = "seated"
    person: Id
    seat: Literal["warden", "player", "none"]
    character: Name | None = None


class Changed(Model):
    type: Literal["changed"] = "changed"
    subject: Label | None = None  # none for the crew itself
    field: Name
    before: Value = None
    after: Value = None


class Added(Model):
    type: Literal["added"] = "added"
    id: Id
    label: Label


class Removed(Model):
    type: Literal["removed"] = "removed"
    label: Label


Change = Changed | Added | Removed
Story = (
    Checked
    | Drawn
    | Priced
    | Paid
    | Billed
    | Saved
    | Kept
    | Noted
    | Rested
    | Overstressed
    | Spared
    | LeftOver
    | Forced
    | Reminded
    | Remarked
    | Rewound
    | Seated
)
Event = Annotated[Story | Change, Field(discriminator="type")]
