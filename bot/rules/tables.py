"""The Debt and Outlaw tables."""

from dataclasses import dataclass, replace

from bot.rules import effects as do
from bot.rules.crew import Crew
from bot.rules.model import Track


@dataclass(frozen=True)
class Ruling:
    """What a row does: in plain words for the table, and as effects on the books."""

    key: str  # stored in logs and edited tables, so it never changes
    plain: str
    effects: tuple[do.Effect, ...] = ()
    rolls_again: bool = False


@dataclass(frozen=True)
class Row:
    faces: range
    name: str
    text: str
    ruling: Ruling | None

    @property
    def effect(self) -> str | None:
        return self.ruling.key if self.ruling else None

    @property
    def plain(self) -> str:
        return self.ruling.plain if self.ruling else ""

    @property
    def rolls_again(self) -> bool:
        return bool(self.ruling and self.ruling.rolls_again)


def _row(faces: int | range, name: str, text: str, plain: str, *effects: do.Effect, rolls_again: bool = False) -> Row:
    faces = range(faces, faces + 1) if isinstance(faces, int) else faces
    return Row(faces, name, text, Ruling(name.lower().replace(" ", "_"), plain, effects, rolls_again))


DEBT = (
    _row(
        1,
        "Dividend",
        "We have had an excellent quarter, thanks in part to you. Please enjoy this gesture, which sets no precedent.",
        "Everyone gains one interstellar travel voucher.",
        do.grant_vouchers,
    ),
    _row(
        2,
        "Opportunity",
        "Your account has been selected for an assignment that our salaried staff have declined.",
        "The creditor has a delicate or dangerous job for you, at raised pay: worth 2 Debt.",
        do.demand_job(2),
    ),
    _row(
        3,
        "Anxiety",
        "This is a courtesy reminder of your balance. Further courtesies will follow hourly.",
        "Everyone gains 1 Stress.",
        do.add_stress,
    ),
    _row(
        4,
        "Credit Limit",
        "Your request has been declined. To save you time, so has your next one.",
        "No new Debt and no Shore Leave until Debt is reduced.",
        do.impose("credit_limit"),
    ),
    _row(
        5,
        "Wear and Tear",
        "Scheduled maintenance was deferred to keep your payments low. You may hear a cracking sound.",
        "The crew's one piece of armor with the highest AP breaks.",
    ),
    _row(
        6,
        "Nepotism",
        "A director's relative is seeking field experience. Thank you for volunteering.",
        "A dubious contractor joins the crew. The Warden gives their name, salary and Loyalty.",
        do.raise_matter("nepotism"),
    ),
    _row(
        7,
        "Lockdown",
        "Your jump clearance is being kept safe at our office. We like to know where our investments are.",
        "Everyone's Minimum Stress rises by 1, for good. No leaving this system until Debt is reduced.",
        do.impose("lockdown"),
        do.raise_minimum_stress,
    ),
    _row(
        8,
        "Behest",
        "We have a small favor to ask. The word favor is used here in its contractual sense.",
        "The creditor has a job for you, at normal pay: worth 1 Debt.",
        do.demand_job(1),
    ),
    _row(
        9,
        "Out of Warranty",
        "Your coverage ended at midnight. The fault was logged at one minute past.",
        "Everyone's most-used item breaks and needs replacing.",
    ),
    _row(
        10,
        "Payroll Issue",
        "This month's wages are under review. Your staff have been told whom to ask about it.",
        "Pay each contractor a month's salary yourselves, or they make a Loyalty save and quit if they fail.",
        do.tempt_contractors("payroll"),
    ),
    _row(
        11,
        "Assurance",
        "To protect you from further decisions, we will be making them together.",
        "Major moves and employment decisions need the creditor's approval until Debt is reduced.",
        do.impose("assurance"),
    ),
    _row(
        12,
        "Frozen",
        "We noticed unusual activity on your account: you were using it. This has been corrected.",
        "No spending credits until Debt is reduced.",
        do.impose("frozen"),
    ),
    _row(
        13,
        "Best Before",
        "Your supplies were sourced at a considerable discount. The reason is printed on the underside.",
        "All medicine, food, ammunition and other consumables expire and need replacing.",
    ),
    _row(
        14,
        "Chaperone",
        "An associate will attend your next engagement. The associate is insured for more than you are.",
        "The creditor's agent comes along on the next job. Harm to them would go very badly.",
        do.impose("chaperone"),
    ),
    _row(
        15,
        "Headhunter",
        "Another party has made your staff a better offer. We understand it was not difficult.",
        "Each contractor makes a Loyalty save, and quits if they fail.",
        do.tempt_contractors("headhunter"),
    ),
    _row(
        16,
        "Final Notice",
        "As you did not answer our earlier letters, we have answered them for you. Thank you for your payment.",
        "Everyone loses all their credits, and so does the crew's purse.",
        do.seize_credits,
    ),
    _row(
        17,
        "Lockout",
        "Your docking privileges have been withdrawn. The port wishes you a pleasant orbit.",
        "Everyone's Minimum Stress rises by 1, for good. You are barred from one port, named by the Warden, "
        "until Debt is 0.",
        do.impose("lockout"),
        do.raise_minimum_stress,
    ),
    _row(
        18,
        "Consolidation",
        "Your account has been sold as part of a lot. Its new owners have some ideas.",
        "A new creditor, named by the Warden, takes over and will run things differently. The table is rolled again.",
        do.sell_the_debt,
        rolls_again=True,
    ),
    _row(
        19,
        "Extortion",
        "While reviewing your file we found things that need never leave it. Please keep next week free.",
        "The creditor has a job for you, for no pay at all.",
        do.demand_job(0),
    ),
    _row(
        20,
        "Foreclosure",
        "A team has been sent to collect our property. They have no instructions to collect you.",
        "A repossession squad comes for the crew's property, and will kill for it.",
    ),
)

OUTLAW = (
    _row(
        range(1, 6),
        "Fine",
        "There is an irregularity in your papers. It can be made regular at this window.",
        "Paying the fine lowers Outlaw by 1. Pay now, or later at an office with another Outlaw Check.",
        do.issue_fine,
    ),
    _row(
        range(6, 11),
        "Bribe",
        "My screen shows a warrant. It is an old screen, and has been known to go blank.",
        "Pay, and you walk away with Outlaw unchanged. Refuse, and it is Imprisonment.",
        do.solicit_bribe,
    ),
    _row(
        range(11, 16),
        "Imprisonment",
        "Please remain where you are. Your onward travel has been arranged.",
        "Reinforcements come to take you, by non-lethal force, to a prison colony. Resisting adds 1 Outlaw.",
        do.raise_matter("imprisonment"),
    ),
    _row(
        range(16, 20),
        "Execution",
        "Your case was heard in your absence. You are required only for the final part.",
        "The charge is capital: custody ends in death, and running draws lethal fire. Resisting adds 1 Outlaw.",
        do.raise_matter("execution"),
    ),
    _row(
        20,
        "Termination",
        "Your file has been closed. Officers are on their way to bring the facts into line with it.",
        "You top the wanted list. No arrest, only lethal fire and reinforcements. Resisting adds 1 Outlaw.",
        do.raise_matter("termination"),
    ),
)

STOCK: dict[Track, tuple[Row, ...]] = {"debt": DEBT, "outlaw": OUTLAW}
RULINGS: dict[Track, dict[str, Ruling]] = {
    track: {row.ruling.key: row.ruling for row in rows if row.ruling} for track, rows in STOCK.items()
}


def table(crew: Crew, track: Track) -> list[Row]:
    """The crew's own table: the stock one with its edits."""
    edits = {edit.roll: edit for edit in crew.table_edits if edit.table == track}
    return [
        replace(row, name=edit.name, text=edit.text, ruling=RULINGS[track].get(edit.effect or ""))
        if (edit := edits.get(row.faces.start))
        else row
        for row in STOCK[track]
    ]


def row_at(crew: Crew, track: Track, face: int) -> Row:
    return next(row for row in table(crew, track) if face in row.faces)
