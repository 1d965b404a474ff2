"""The rows of both tables, and a crew's own version of them."""

from dataclasses import dataclass

from bot.rules.state.crew import Crew
from bot.rules.state.events import Drawn, SheetField
from bot.rules.state.model import Track
from bot.rules.tables import effects as do
from bot.rules.tables.letters import LETTERS


@dataclass(frozen=True)
class Effect:
    """What a row does: in plain words for the table, and as steps on the books."""

    key: str  # stored in logs and edited tables, so it never changes
    in_words: str  # the rule in plain words
    steps: tuple[do.RowAction, ...]
    rolls_again: bool

    @property
    def on_every_sheet(self) -> tuple[SheetField, ...]:
        """The fields that the effect changes on every character, the chief one first."""
        fields: list[SheetField] = []
        for step in self.steps:
            fields += do.SHEET_FIELDS.get(step, ())
        return tuple(fields)


@dataclass(frozen=True)
class Row:
    """One row of the Debt or Outlaw table."""

    faces: range  # the faces of the d20 that land on it
    name: str
    letters: tuple[str, ...]  # a row that the Warden has edited has only one
    effect: Effect | None  # None for an edited row that changes nothing in the books

    @property
    def key(self) -> str | None:
        return self.effect.key if self.effect else None

    @property
    def in_words(self) -> str:
        return self.effect.in_words if self.effect else ""

    @property
    def rolls_again(self) -> bool:
        return self.effect is not None and self.effect.rolls_again


def _row(
    faces: int | range, name: str, key: str, in_words: str, *steps: do.RowAction, rolls_again: bool = False
) -> Row:
    if isinstance(faces, int):
        faces = range(faces, faces + 1)
    return Row(faces, name, LETTERS[key], Effect(key, in_words, steps, rolls_again))


_MINIMUM_RISES = "Everyone's Minimum Stress rises by 1, for good, and Stress too if it is now lower."

DEBT = (
    _row(1, "Dividend", "dividend", "Everyone gains one interstellar travel voucher.", do.grant_vouchers),
    _row(
        2,
        "Opportunity",
        "opportunity",
        "The creditor has a delicate or dangerous job for you, at raised pay: worth 2 off your Debt.",
        do.demand_job("opportunity", worth=2),
    ),
    _row(3, "Anxiety", "anxiety", "Everyone gains 1 Stress.", do.add_stress),
    _row(
        4,
        "Credit Limit",
        "credit_limit",
        "No new Debt and no Shore Leave until Debt is reduced.",
        do.impose("credit_limit"),
    ),
    _row(
        5,
        "Wear and Tear",
        "wear_and_tear",
        "The crew's one piece of armor with the highest AP breaks.",
        do.ruin(do.GEAR_OF_ROWS["wear_and_tear"]),
    ),
    _row(
        6,
        "Nepotism",
        "nepotism",
        "A dubious contractor joins the crew. The Warden gives their name, salary and Loyalty.",
        do.open_matter("nepotism"),
    ),
    _row(
        7,
        "Lockdown",
        "lockdown",
        f"{_MINIMUM_RISES} No leaving this system until Debt is reduced.",
        do.impose("lockdown"),
        do.raise_minimum_stress,
    ),
    _row(
        8,
        "Behest",
        "behest",
        "The creditor has a job for you, at normal pay: worth 1 off your Debt.",
        do.demand_job("behest", worth=1),
    ),
    _row(
        9,
        "Out of Warranty",
        "out_of_warranty",
        "Everyone's most-used item breaks and needs replacing.",
        do.ruin(do.GEAR_OF_ROWS["out_of_warranty"]),
        do.leave_out_the_absent,
    ),
    _row(
        10,
        "Payroll Issue",
        "payroll_issue",
        "Pay each contractor a month's salary yourselves, or they make a Loyalty save and quit if they fail.",
        do.tempt_contractors("payroll"),
    ),
    _row(
        11,
        "Assurance",
        "assurance",
        "Major moves and employment decisions need the creditor's approval until Debt is reduced.",
        do.impose("assurance"),
    ),
    _row(12, "Frozen", "frozen", "No spending credits until Debt is reduced.", do.impose("frozen")),
    _row(
        13,
        "Best Before",
        "best_before",
        "All medicine, food, ammunition and other consumables expire and need replacing.",
        do.ruin(do.GEAR_OF_ROWS["best_before"]),
        do.leave_out_the_absent,
    ),
    _row(
        14,
        "Chaperone",
        "chaperone",
        "The creditor's agent comes along on the next job. Harm to them would go very badly.",
        do.impose("chaperone"),
    ),
    _row(
        15,
        "Headhunter",
        "headhunter",
        "Each contractor makes a Loyalty save, and quits if they fail.",
        do.tempt_contractors("headhunter"),
    ),
    _row(
        16,
        "Final Notice",
        "final_notice",
        "Everyone loses all their credits, and so does the crew's purse.",
        do.seize_credits,
    ),
    _row(
        17,
        "Lockout",
        "lockout",
        f"{_MINIMUM_RISES} You are barred from one port, named by the Warden, until Debt is 0.",
        do.impose("lockout"),
        do.raise_minimum_stress,
    ),
    _row(
        18,
        "Consolidation",
        "consolidation",
        "A new creditor, named by the Warden, takes over and will run things differently. The table is rolled again.",
        do.open_matter("consolidation"),
        rolls_again=True,
    ),
    _row(
        19,
        "Extortion",
        "extortion",
        "The creditor has a job for you, for no pay at all.",
        do.demand_job("extortion", worth=0),
    ),
    _row(
        20,
        "Foreclosure",
        "foreclosure",
        "A repossession squad comes for the crew's property, and will kill for it.",
        do.open_matter("repossession"),
    ),
)

OUTLAW = (
    _row(
        range(1, 6),
        "Fine",
        "fine",
        "Paying the fine lowers Outlaw by 1. Pay now, or later at an office with another Outlaw Check.",
        do.issue_fine,
    ),
    _row(
        range(6, 11),
        "Bribe",
        "bribe",
        "Pay, and you walk away with Outlaw unchanged. Refuse, and it is Imprisonment.",
        do.solicit_bribe,
    ),
    _row(
        range(11, 16),
        "Imprisonment",
        "imprisonment",
        "Reinforcements come to take you, by non-lethal force, to a prison colony. Resisting adds 1 Outlaw.",
        do.open_matter("imprisonment"),
    ),
    _row(
        range(16, 20),
        "Execution",
        "execution",
        "The charge is capital: custody ends in death, and running draws lethal fire. Resisting adds 1 Outlaw.",
        do.open_matter("execution"),
    ),
    _row(
        20,
        "Termination",
        "termination",
        "You top the wanted list. No arrest, only lethal fire and reinforcements. Resisting adds 1 Outlaw.",
        do.open_matter("termination"),
    ),
)


def _effects_by_key(rows: tuple[Row, ...]) -> dict[str, Effect]:
    return {row.effect.key: row.effect for row in rows if row.effect}


# The tables as they are before a Warden edits them.
STOCK: dict[Track, tuple[Row, ...]] = {"debt": DEBT, "outlaw": OUTLAW}
EFFECTS: dict[Track, dict[str, Effect]] = {"debt": _effects_by_key(DEBT), "outlaw": _effects_by_key(OUTLAW)}


def table(crew: Crew, track: Track) -> list[Row]:
    """Return the crew's own table: the stock one with the crew's edits."""
    rows = {row.faces.start: row for row in STOCK[track]}
    for edit in crew.table_edits:
        if edit.table == track:
            faces = rows[edit.roll].faces
            rows[edit.roll] = Row(faces, edit.name, letters=(edit.text,), effect=_effect(track, edit.effect))
    return list(rows.values())


def _effect(track: Track, key: str | None) -> Effect | None:
    return EFFECTS[track].get(key) if key else None


def row_at(crew: Crew, track: Track, face: int) -> Row:
    """Return the row of the crew's own table that the face lands on."""
    return next(row for row in table(crew, track) if face in row.faces)


def stock_row_at(track: Track, face: int) -> Row:
    """Return the row of the unedited table that the face lands on."""
    return next(row for row in STOCK[track] if face in row.faces)


def sheet_fields(row: Drawn) -> tuple[SheetField, ...]:
    """Return the fields that a drawn row changed on every character, the chief one first."""
    effect = _effect(row.track, row.effect)
    return effect.on_every_sheet if effect else ()


def faces_of(track: Track, face: int) -> str:
    """Return the faces of the row that this face lands on, written like `3` or `6–10`."""
    faces = stock_row_at(track, face).faces
    if len(faces) == 1:
        return str(face)
    return f"{faces[0]}–{faces[-1]}"
