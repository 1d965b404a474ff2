"""What happened, as facts. Events are stored in the ledger and in exports, so a `type` or field is never renamed."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from bot.rules.state.house_rules import RowEdit
from bot.rules.state.matters import MatterKind
from bot.rules.state.model import D20, Count, Credits, Edge, Face, Id, Loyalty, Score, Stress, Track, model
from bot.rules.state.things import Character, ConditionKind, Contractor, Format1Thing, OpenThing
from bot.rules.text import Name, Note, RowText, tidy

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
    "bound_for_prison",
    "bound_for_execution",
    "in_custody",
    "resisted",
    "escaped",
    "ticket",
    "unpaid_job",
    "other_jobs_open",
    "creditor_upset",
    "paid_in_full",
    "not_a_reduction",
    "called",
    "bribes",
    "new_identity",
    "cargo_used",
    "on_leave",
    "could_lie_low",
    "new_channel",
    "now_public",
    "new_role",
    "no_role",
    "retired",
    "restored",
]
SheetField = Literal["credits", "min_stress", "stress", "vouchers"]
BeyondUndo = Literal["name", "channel", "role", "player", "shares"]
Direction = Literal["undo", "redo", "take_back"]
Fate = Literal["died", "left"]
# "here" also gives a share, while "back" says only that the player is no longer away. "none" is no share.
Decision = Literal["here", "back", "away", "none"]
AnyThing = Annotated[Character | Contractor | OpenThing | Format1Thing, Field(discriminator="shelf")]
Value = (
    Count
    | Annotated[bool, Field(strict=True)]
    | Annotated[str, Field(max_length=400), AfterValidator(tidy)]
    | Annotated[tuple[Stress, ...], Field(max_length=5)]
    | None
)


@model
class LoggedAction:
    key: Name
    arguments: dict[str, JsonValue] | None = None  # format 1 did not keep them


@model
class Checked:
    type: Literal["checked"] = "checked"
    track: Track
    score: Score
    faces: tuple[D20, ...] = Field(min_length=1, max_length=2)
    kept: D20
    edge: Edge | None = None
    letter: RowText | None = None  # the line that a pass was sent

    @property
    def passed(self) -> bool:
        return self.kept > self.score


@model
class Drawn:
    """A table row came up. It keeps its name and letter, whatever happens to the table later."""

    type: Literal["drawn"] = "drawn"
    track: Track
    name: Name
    text: RowText
    effect: Name | None = None
    rerolled: D20 | None = None
    signed: Name | None = None


@model
class Priced:
    type: Literal["priced"] = "priced"
    face: Face
    amount: Credits

    @property
    def per_pip(self) -> int:
        return self.amount // max(self.face, 1)  # a log written by hand can hold a face of 0


@model
class Paid:
    """2d10 × 1,000cr came in."""

    type: Literal["paid"] = "paid"
    source: Literal["payday", "loan"]
    faces: tuple[Face, Face]
    total: Credits


@model
class OnPaper:
    """Credits that go on or come off a sheet, and not through the books."""

    type: Literal["on_paper"] = "on_paper"
    person: Id | None = None  # a player with no character
    character: Name | None = None  # with neither of these, it is the crew's sheets between them
    amount: Annotated[int, Field(strict=True)]


@model
class Split:
    type: Literal["split"] = "split"
    total: Credits
    each: Credits | None = None  # none if there was nobody to count
    characters: tuple[Name, ...] = ()
    others: Count = 0  # players with no character, whose shares go on their sheets
    players: tuple[Id, ...] = ()  # those same players, where it is known who they are
    into: Literal["characters", "sheets", "purse"] | None = None  # format 1 did not say

    @property
    def remainder(self) -> int:
        return self.total - (self.each or 0) * (len(self.characters) + self.others)


@model
class Billed:
    type: Literal["billed"] = "billed"
    amount: Credits
    from_sheets: bool = False
    payer: Name | None = None  # none for the whole crew
    parts: tuple[OnPaper, ...] = ()  # of the players with no character
    from_purse: Credits = 0  # format 3 did not say
    penniless: tuple[Name, ...] = ()  # the characters who had a share of it, and nothing to pay with

    @property
    def rest(self) -> int:
        return self.amount - self.from_purse


@model
class Gave:
    type: Literal["gave"] = "gave"
    giver: Name
    recipient: Name | None = None  # none for the purse
    amount: Credits


@model
class Saved:
    type: Literal["saved"] = "saved"
    name: Name
    loyalty: Loyalty
    face: Face
    passed: bool
    at_stake: bool
    matter: MatterKind | None = None


@model
class Kept:
    type: Literal["kept"] = "kept"
    name: Name


@model
class Noted:
    type: Literal["noted"] = "noted"
    note: Note


@model
class Rested:
    type: Literal["rested"] = "rested"
    floor: Stress


@model
class Overstressed:
    type: Literal["overstressed"] = "overstressed"
    name: Name
    minimum: bool = False  # it is their Minimum Stress that can rise no further
    points: Annotated[int, Field(strict=True)] = 1  # off a Stat or Save


@model
class LeftOut:
    type: Literal["spared"] = "spared"
    name: Name | None = None
    person: Id | None = None  # for a player with no character
    away: bool = True  # or else they have no share


@model
class Decided:
    """What the table said of players with no character. Undo leaves that alone."""

    type: Literal["decided"] = "decided"
    people: tuple[Id, ...]
    share: Decision


@model
class Departed:
    type: Literal["departed"] = "departed"
    name: Name
    fate: Fate


@model
class LeftOver:
    type: Literal["left_over"] = "left_over"
    track: Track
    amount: Count


@model
class Forced:
    type: Literal["forced"] = "forced"
    condition: ConditionKind


@model
class Reminded:
    type: Literal["reminded"] = "reminded"
    condition: ConditionKind
    ports: tuple[Note, ...] = ()  # of a Lockout


@model
class Superseded:
    """The Warden's check took the place of a bribe or arrest."""

    type: Literal["superseded"] = "superseded"
    thing: AnyThing


@model
class Repeated:
    """Something that does not stack came up again."""

    type: Literal["repeated"] = "repeated"
    thing: AnyThing


@model
class Remarked:
    type: Literal["remarked"] = "remarked"
    remark: Remark


@model
class Seated:
    """`person` is a random id. The name behind it is stored elsewhere, so that it can be erased."""

    type: Literal["seated"] = "seated"
    person: Id
    seat: Literal["warden", "player", "none", "by_role", "as_admin", "released", "old_role"]
    character: Name | None = None


@model
class Changed:
    """One field of the crew, of someone on the roster, or of an open thing."""

    type: Literal["changed"] = "changed"
    id: Id | None = None
    subject: RowText | None = None  # the name of someone on the roster, and in format 1 any thing's label
    thing: AnyThing | None = None  # an open thing, as it was
    field: Name
    before: Value = None
    after: Value = None

    @property
    def is_about_the_crew(self) -> bool:
        return self.subject is None and self.thing is None

    @property
    def step(self) -> int:
        """How far it raised a number."""
        return self.after - self.before if isinstance(self.before, int) and isinstance(self.after, int) else 0


@model
class Added:
    type: Literal["added"] = "added"
    thing: AnyThing


@model
class Removed:
    type: Literal["removed"] = "removed"
    thing: AnyThing


@model
class RowEdited:
    type: Literal["row_edited"] = "row_edited"
    row: RowEdit
    reset: bool = False


@model
class Figure:
    """One value in the books: a field of the crew, a field of a thing, or with no field whether the thing is there."""

    thing: AnyThing | None = None
    field: Name | None = None


@model
class Stayed:
    """What a take back does not simply reverse, because of a later entry."""

    type: Literal["stayed"] = "stayed"
    number: Count  # of the later entry
    action: LoggedAction
    how: Literal["unchanged", "by_another_amount", "gone", "rested", "seized", "perhaps_its_payday"]
    figures: tuple[Figure, ...] = ()


@model
class Unsure:
    """Something taken back that a character's sheet may or may not include, and that the books cannot take off."""

    type: Literal["unsure"] = "unsure"
    character: Name | None = None  # none for the purse
    field: SheetField
    amount: Annotated[int, Field(strict=True)] | None = None  # none after leave or Final Notice, where it is not known
    shared: bool = False  # the amount is the whole crew's, and only a share of it is theirs
    copied_in: tuple[Count, ...] = ()  # the entries that copied the figure from their sheet, if any


@model
class Seized:
    """With credits untracked, a take back has changed whether a later Final Notice reached that character."""

    type: Literal["seized"] = "seized"
    character: Name
    number: Count
    after_all: bool  # or else it now spares them


@model
class OwnShare:
    """A take back removed this player's only character, so in those entries they share on their own sheet instead."""

    person: Id
    numbers: tuple[Count, ...]


# What players copy onto their sheets, and so must take off again when it is undone.
SheetEvent = Drawn | Split | Billed | Gave | Rested | Overstressed | LeftOut | Remarked | OnPaper | Unsure | Seized
OffRoster = Literal["everyone", "some", "nobody"]


@model
class Rewound:
    """An undo, a redo, or the taking back of one older entry."""

    type: Literal["rewound"] = "rewound"
    direction: Direction
    number: Count
    action: LoggedAction | None = None
    title: RowText | None = None  # if that entry was written in format 1
    sheets: tuple[Annotated[SheetEvent, Field(discriminator="type")], ...] = ()
    had_taken_back: Count | None = None  # if that entry was itself a taking back, the entry that it took
    off_roster: OffRoster | None = None  # who keeps a sheet that the books know nothing of. Format 2 did not say
    credits_tracked: bool = True
    players_back: tuple[Id, ...] | None = None  # those whom a take back gave a character back. Format 3 did not say
    own_share: OwnShare | None = None
    beyond_reach: tuple[BeyondUndo, ...] = ()  # the parts of the entry that a take back leaves as they are

    @property
    def reverses_sheets(self) -> bool:
        return (self.direction == "redo") == (self.had_taken_back is not None)

    @property
    def undone(self) -> dict[int, bool]:
        """The entries whose mark this changes, and whether each is now undone."""
        marks = {self.number: self.direction != "redo"}
        if self.had_taken_back is not None:
            marks[self.had_taken_back] = self.direction == "redo"
        return marks


Change = Changed | Added | Removed | RowEdited
Story = (
    SheetEvent
    | Checked
    | Priced
    | Paid
    | Saved
    | Kept
    | Noted
    | Departed
    | LeftOver
    | Forced
    | Reminded
    | Superseded
    | Repeated
    | Seated
    | Decided
    | Rewound
    | Stayed
)
Event = Annotated[Story | Change, Field(discriminator="type")]
