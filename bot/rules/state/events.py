"""What happened, as facts. Events are stored in the ledger and in exports, so a `type` or field is never renamed."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from bot.rules.state.house_rules import RowEdit
from bot.rules.state.matters import MatterKind
from bot.rules.state.model import D20, Count, Credits, Edge, Face, Id, Loyalty, Score, Stress, Track, model
from bot.rules.state.things import Character, ConditionKind, Contractor, Format1Thing, OpenThing
from bot.rules.text import Letter, Name, Note, RowText, tidy_paragraphs

# Each stands for a fixed sentence, which the views supply.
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
    "captured_for_prison",
    "captured_for_execution",
    "in_custody",
    "resisted",
    "on_the_run",
    "escaped",
    "repossessed",
    "ticket",
    "unpaid_job",
    "failed_job",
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
# The fields of a character that are also on the player's paper sheet.
SheetField = Literal["credits", "min_stress", "stress", "vouchers"]
# Those of them that an entry can reset to a value, and not only move by a step.
PaperField = Literal["credits", "stress"]
# What an entry can change that neither an undo nor a take back reverses.
BeyondUndo = Literal["name", "channel", "role", "player", "shares"]
Direction = Literal["undo", "redo", "take_back"]
Fate = Literal["died", "left"]
# "here" also gives a share, while "back" says only that the player is no longer away. "none" is no share.
Decision = Literal["here", "back", "away", "none"]
AnyThing = Annotated[Character | Contractor | OpenThing | Format1Thing, Field(discriminator="shelf")]
# What a changed field can contain.
Value = (
    Count
    | Annotated[bool, Field(strict=True)]
    | Annotated[str, Field(max_length=400), AfterValidator(tidy_paragraphs)]
    | Annotated[tuple[Stress, ...], Field(max_length=5)]
    | None
)


@model
class LoggedAction:
    """A request as it is stored: its key, and its arguments as JSON."""

    key: Name
    arguments: dict[str, JsonValue] | None = None  # format 1 did not keep them


@model
class Checked:
    """A Debt or Outlaw Check was rolled."""

    type: Literal["checked"] = "checked"
    track: Track
    score: Score
    faces: tuple[D20, ...] = Field(min_length=1, max_length=2)
    kept: D20  # the face that counts, where an edge rolled two
    edge: Edge | None = None
    letter: RowText | None = None  # the letter that the crew was sent, if it passed

    @property
    def passed(self) -> bool:
        return self.kept > self.score


@model
class Drawn:
    """A table row came up. The event keeps the row's name and letter, whatever happens to the table later."""

    type: Literal["drawn"] = "drawn"
    track: Track
    name: Name
    text: RowText  # the letter
    effect: Name | None = None  # the key of the row's effect
    rerolled: D20 | None = None  # the new die's face, if the row before said to roll again
    signed: Name | None = None  # the creditor who sent the letter


@model
class Priced:
    """A d10 set the price of a fine or a bribe."""

    type: Literal["priced"] = "priced"
    face: Face
    amount: Credits

    @property
    def per_pip(self) -> int:
        """The credits that each point on the die cost."""
        return self.amount // max(self.face, 1)  # a log written by hand can hold a face of 0


@model
class Paid:
    """The crew was paid 2d10 × 1,000cr, as a Payday or a loan."""

    type: Literal["paid"] = "paid"
    source: Literal["payday", "loan"]
    faces: tuple[Face, Face]
    total: Credits


@model
class OnPaper:
    """Credits that go on or come off a sheet, and not through the books."""

    type: Literal["on_paper"] = "on_paper"
    person: Id | None = None  # a player with no character
    character: Name | None = None  # with no person and no character, the amount is the whole crew's between them
    amount: Annotated[int, Field(strict=True)]  # negative if it comes off


@model
class Split:
    """Income was divided evenly among those who have a share."""

    type: Literal["split"] = "split"
    total: Credits
    each: Credits | None = None  # the size of one share, or None if there was nobody to count
    characters: tuple[Name, ...] = ()
    others: Count = 0  # how many players with no character shared. Their shares go on their sheets
    players: tuple[Id, ...] = ()  # those same players, where it is known who they are
    into: Literal["characters", "sheets", "purse"] | None = None  # where the credits went. Format 1 did not say

    @property
    def remainder(self) -> int:
        """The credits left over once everyone has had an equal share."""
        return self.total - (self.each or 0) * (len(self.characters) + self.others)


@model
class Billed:
    """A bill was paid, by one character or by the whole crew."""

    type: Literal["billed"] = "billed"
    amount: Credits
    from_sheets: bool = False  # whatever the purse did not cover was paid on paper, in parts that the bot never knew
    payer: Name | None = None  # None for the whole crew
    parts: tuple[OnPaper, ...] = ()  # what players with no character paid, and characters beyond what the books held
    from_purse: Credits = 0  # format 3 did not say
    penniless: tuple[Name, ...] = ()  # the characters who had a share of it, and nothing to pay with

    @property
    def rest(self) -> int:
        """The part of the bill that the purse did not cover."""
        return self.amount - self.from_purse


@model
class Gave:
    """A character gave credits to another character, or to the purse."""

    type: Literal["gave"] = "gave"
    giver: Name
    recipient: Name | None = None  # None for the purse
    amount: Credits


@model
class Saved:
    """A contractor rolled a Loyalty save."""

    type: Literal["saved"] = "saved"
    name: Name
    loyalty: Loyalty
    face: Face
    passed: bool
    at_stake: bool  # a failure means that they quit
    matter: MatterKind | None = None  # the Payroll Issue or Headhunter that the save answered


@model
class Kept:
    """A contractor's salary was paid in a Payroll Issue, so they stay."""

    type: Literal["kept"] = "kept"
    name: Name


@model
class Noted:
    """The Warden wrote a note on a job as it ended, or said what a repossession took."""

    type: Literal["noted"] = "noted"
    note: Note


@model
class Wrote:
    """The Warden sent the crew a letter."""

    type: Literal["wrote"] = "wrote"
    text: Letter
    signed: Name | None = None

    @property
    def paragraphs(self) -> list[str]:
        return [line for line in self.text.splitlines() if line]


@model
class Rested:
    """Shore Leave ended: everyone regains Health, and their Stress falls to the port's floor."""

    type: Literal["rested"] = "rested"
    floor: Stress


@model
class Overstressed:
    """A character's Stress would have passed 20, so they lose from a Stat or Save instead."""

    type: Literal["overstressed"] = "overstressed"
    name: Name
    minimum: bool = False  # it is their Minimum Stress that can rise no further
    points: Annotated[int, Field(strict=True)] = 1  # how much comes off the Stat or Save


@model
class LeftOut:
    """Something that happened to everyone did not happen to this character or player."""

    type: Literal["spared"] = "spared"
    name: Name | None = None  # for a character
    person: Id | None = None  # for a player with no character
    away: bool = True  # False if they were here, but have no share


@model
class Decided:
    """The table said whether these players with no character are here, or have a share. Undo leaves that alone."""

    type: Literal["decided"] = "decided"
    people: tuple[Id, ...]
    share: Decision


@model
class Departed:
    """A character or a contractor died, or left the crew."""

    type: Literal["departed"] = "departed"
    name: Name
    fate: Fate


@model
class LeftOver:
    """A reduction was more than the Debt or Outlaw that the crew had, by this amount."""

    type: Literal["left_over"] = "left_over"
    track: Track
    amount: Count


@model
class Forced:
    """The Warden pushed the action past a condition that forbids it."""

    type: Literal["forced"] = "forced"
    condition: ConditionKind


@model
class Reminded:
    """A condition bears on the action, but only the table can enforce it."""

    type: Literal["reminded"] = "reminded"
    condition: ConditionKind
    ports: tuple[Note, ...] = ()  # for a Lockout, the barred ports


@model
class Superseded:
    """The Warden's check, or a capture, took the place of a bribe or arrest."""

    type: Literal["superseded"] = "superseded"
    thing: AnyThing


@model
class Repeated:
    """Something that does not stack came up again."""

    type: Literal["repeated"] = "repeated"
    thing: AnyThing


@model
class Remarked:
    """The result includes a fixed sentence, which the views look up by `remark`."""

    type: Literal["remarked"] = "remarked"
    remark: Remark


@model
class Seated:
    """Someone joined or left the crew, became its Warden, or claimed or released a character."""

    type: Literal["seated"] = "seated"
    person: Id  # a random id. The name behind it is stored elsewhere, so that it can be erased
    # "none" has left. "by_role" and "as_admin" are off the crew's list, but keep access in that way.
    # "released" gave up a character. "old_role" played only by a role that the crew no longer uses.
    seat: Literal["warden", "player", "none", "by_role", "as_admin", "released", "old_role"]
    character: Name | None = None


@model
class Changed:
    """One field changed: of the crew, of someone on the roster, or of an open thing."""

    type: Literal["changed"] = "changed"
    id: Id | None = None
    subject: RowText | None = None  # the name of someone on the roster, and in format 1 any thing's label
    thing: AnyThing | None = None  # an open thing, as it was
    field: Name
    before: Value = None
    after: Value = None

    @property
    def is_about_the_crew(self) -> bool:
        """Whether the field is the crew's own, such as its Debt or a house rule."""
        return self.subject is None and self.thing is None

    @property
    def step(self) -> int:
        """How far the number rose. A fall is negative, and a field that is not a number gives 0."""
        if isinstance(self.before, int) and isinstance(self.after, int):
            return self.after - self.before
        return 0


@model
class Added:
    """The crew has a thing that it did not have before."""

    type: Literal["added"] = "added"
    thing: AnyThing


@model
class Removed:
    """The crew no longer has this thing."""

    type: Literal["removed"] = "removed"
    thing: AnyThing


@model
class RowEdited:
    """The Warden rewrote a table row, or with `reset` put the stock row back in place of this one."""

    type: Literal["row_edited"] = "row_edited"
    row: RowEdit
    reset: bool = False


@model
class Figure:
    """One value in the books.

    With only `field`, it is the crew's own, such as Debt. With both, it is a field of the thing, such as Ada's Stress.
    With only `thing`, it is whether the crew has that thing.
    """

    thing: AnyThing | None = None
    field: Name | None = None


@model
class Stayed:
    """A take back did not simply reverse these figures, because of a later entry."""

    type: Literal["stayed"] = "stayed"
    number: Count  # the later entry's number
    action: LoggedAction  # the later entry's action
    # "rested" is only in entries up to format 4, where a `WorkOut` now stands.
    how: Literal["unchanged", "by_another_amount", "gone", "rested", "seized", "perhaps_its_payday"]
    figures: tuple[Figure, ...] = ()


@model
class Rebilled:
    """A take back changed a later bill: its total, or else who paid what."""

    type: Literal["rebilled"] = "rebilled"
    number: Count  # the bill's entry
    before: Credits
    after: Credits


@model
class Unsure:
    """The bot cannot tell whether a number on a sheet includes the entry that was taken back.

    So the order has an "if" in it: "If the figure copied in #7 included this, Ada takes 900cr off."
    """

    type: Literal["unsure"] = "unsure"
    character: Name | None = None  # None for the purse
    field: SheetField
    amount: Annotated[int, Field(strict=True)] | None = None  # None after leave or Final Notice, where it is not known
    shared: bool = False  # the amount is the whole crew's, and this character had only a share of it
    copied_in: tuple[Count, ...] = ()  # the later entries in which the number was typed in from the sheet, if any


@model
class WorkOut:
    """No plain step would put a figure on paper right after a take back, so its players must work it out again."""

    type: Literal["work_out"] = "work_out"
    field: PaperField
    characters: tuple[Name, ...] = ()  # with none, it is for everyone who keeps that figure on paper
    counting: tuple[Count, ...] = ()  # the other entries that changed the figure, and that still count
    taken_back: tuple[Count, ...] = ()  # those that changed it, and have been taken back


@model
class Seized:
    """What format 4 stored, in place of a `WorkOut`, when a take back changed whom a later Final Notice reached."""

    type: Literal["seized"] = "seized"
    character: Name
    number: Count  # the Final Notice's entry
    after_all: bool  # True if it now reaches them, and False if it now spares them


@model
class OwnShare:
    """A take back removed this player's only character, so in those entries they share on their own sheet instead."""

    person: Id
    numbers: tuple[Count, ...]


# What players copy onto their sheets, and so must take off again when it is undone.
SheetEvent = (
    Drawn | Split | Billed | Gave | Rested | Overstressed | LeftOut | Remarked | OnPaper | Unsure | WorkOut | Seized
)
# Who keeps a sheet that the books know nothing of.
OffRoster = Literal["everyone", "some", "nobody"]


@model
class Rewound:
    """An entry was undone, redone or taken back."""

    type: Literal["rewound"] = "rewound"
    direction: Direction
    number: Count  # the entry that was undone, redone or taken back
    action: LoggedAction | None = None  # that entry's action
    title: RowText | None = None  # that entry's title, if it was written in format 1
    # What must be taken off the players' sheets or put back on. `reverses_sheets` says which.
    sheets: tuple[Annotated[SheetEvent, Field(discriminator="type")], ...] = ()
    had_taken_back: Count | None = None  # if that entry was itself a take back, the entry that it took back
    action_taken_back: LoggedAction | None = None  # and the action of that one. Format 4 did not say
    off_roster: OffRoster | None = None  # format 2 did not say
    credits_tracked: bool = True
    players_back: tuple[Id, ...] | None = None  # those whom a take back gave a character back. Format 3 did not say
    own_share: OwnShare | None = None
    beyond_reach: tuple[BeyondUndo, ...] = ()  # the parts of the entry that a take back leaves as they are

    @property
    def reverses_sheets(self) -> bool:
        """Whether the events in `sheets` come off the players' sheets. If not, they go back on."""
        if self.had_taken_back is None:
            return self.direction != "redo"
        # Undoing a take back brings the older entry back, and redoing the take back removes it again.
        return self.direction == "redo"

    @property
    def undone(self) -> dict[int, bool]:
        """For each entry that this undoes or brings back, by number: whether it is now undone."""
        is_a_redo = self.direction == "redo"
        undone = {self.number: not is_a_redo}
        if self.had_taken_back is not None:
            undone[self.had_taken_back] = is_a_redo
        return undone


# The events that are found by comparing the crew before and after.
Change = Changed | Added | Removed | RowEdited
# The events that rules and use cases record themselves.
Story = (
    SheetEvent
    | Checked
    | Priced
    | Paid
    | Saved
    | Kept
    | Noted
    | Wrote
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
    | Rebilled
)
Event = Annotated[Story | Change, Field(discriminator="type")]
