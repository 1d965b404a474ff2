"""What table rows do to a crew."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.engine.game import Game
from bot.rules.state.events import LeftOut, Overstressed, Priced, Repeated, SheetField
from bot.rules.state.matters import MatterKind
from bot.rules.state.model import MAX_STRESS
from bot.rules.state.things import (
    CONDITIONS,
    Character,
    Condition,
    ConditionKind,
    Fine,
    Gear,
    Job,
    JobRow,
    Matter,
    Until,
)

PRICE_PER_PIP = 500  # credits, on the d10 of a fine or a bribe

# One step of what a row does. It is given the game and the row's name, which only a job has a use for.
RowAction = Callable[[Game, str], None]


def the_absent(game: Game) -> list[LeftOut]:
    """Return an event for each character who is away, and for each player with no character who is."""
    absent = [LeftOut(name=character.name) for character in game.crew.characters if character.away]
    for person in game.seating.players_away(game.crew):
        # A player with no share may be playing an unclaimed character, which is not left out unless it is marked away.
        if game.seating.players[person].share != "no" or not game.crew.characters:
            absent.append(LeftOut(person=person))
    return absent


def leave_out_the_absent(game: Game, _row_name: str = "") -> None:
    """Record that whoever is away is not affected. Nobody is recorded twice in one entry."""
    for left_out in the_absent(game):
        if left_out not in game.events:
            game.emit(left_out)


def for_everyone(game: Game, change: Callable[[Character], Character]) -> None:
    """Apply the change to every character who is here, and record who was left out."""
    leave_out_the_absent(game)
    characters = tuple(character if character.away else change(character) for character in game.crew.characters)
    game.crew = replace(game.crew, characters=characters)


def grant_vouchers(game: Game, _row_name: str) -> None:
    for_everyone(game, lambda character: replace(character, vouchers=character.vouchers + 1))


def add_stress(game: Game, _row_name: str) -> None:
    for character in game.crew.present:
        if character.stress == MAX_STRESS:
            game.emit(Overstressed(name=character.name))
    for_everyone(game, lambda character: replace(character, stress=min(character.stress + 1, MAX_STRESS)))


def raise_minimum_stress(game: Game, _row_name: str) -> None:
    def raised(character: Character) -> Character:
        minimum = min(character.min_stress + 1, MAX_STRESS)
        return replace(character, min_stress=minimum, stress=max(character.stress, minimum))

    for character in game.crew.present:
        if character.min_stress == MAX_STRESS:
            game.emit(Overstressed(name=character.name, minimum=True))
    for_everyone(game, raised)


def seize_credits(game: Game, _row_name: str) -> None:
    leave_out_the_absent(game)
    if game.crew.house_rules.track_credits:
        game.crew = replace(game.crew, purse=0)
        for_everyone(game, lambda character: replace(character, credits=0))


# The fields that each step changes on every character's sheet, the chief one first.
SHEET_FIELDS: dict[RowAction, tuple[SheetField, ...]] = {
    grant_vouchers: ("vouchers",),
    add_stress: ("stress",),
    raise_minimum_stress: ("min_stress", "stress"),
    seize_credits: ("credits",),
}


def impose(kind: ConditionKind) -> RowAction:
    """Return a step that puts the crew under that condition."""

    def step(game: Game, _row_name: str) -> None:
        if game.crew.debt == 0 and CONDITIONS[kind].until is not Until.JOB_DONE:
            return  # only a replay can fail a check at Debt 0, and at Debt 0 this condition would already have ended
        existing = [condition for condition in game.crew.conditions if condition.kind == kind]
        if existing and kind != "lockout":
            game.emit(Repeated(thing=existing[0]))
        else:
            game.add(Condition(id=game.new_id(), kind=kind))

    return step


def demand_job(row: JobRow, worth: int) -> RowAction:
    """Return a step that opens a job for the creditor, named after the row."""

    def step(game: Game, row_name: str) -> None:
        game.add(Job(id=game.new_id(), title=row_name, worth=worth, for_creditor=True, unnamed_row=row))

    return step


def open_matter(kind: MatterKind) -> RowAction:
    """Return a step that opens a matter of that kind."""

    def step(game: Game, _row_name: str) -> None:
        game.open(kind)

    return step


# What each row breaks, by the key of its effect.
GEAR_OF_ROWS: dict[str, Gear] = {"wear_and_tear": "armor", "out_of_warranty": "items", "best_before": "consumables"}


def ruin(gear: Gear) -> RowAction:
    """Return a step that adds that gear to what the crew must replace, which is all listed in one matter."""

    def step(game: Game, _row_name: str) -> None:
        already_broken: tuple[Gear, ...] = ()
        if matters := game.crew.open_matters("replacements"):
            matter = matters[0]
            if gear in matter.gear:
                game.emit(Repeated(thing=matter))
                return
            already_broken = matter.gear
            # The longer list gets a new id, so that an older Replaced button cannot clear what it never listed.
            game.remove(matter)
        game.add(Matter(id=game.new_id(), kind="replacements", gear=(*already_broken, gear)))

    return step


def tempt_contractors(kind: MatterKind) -> RowAction:
    """Return a step that opens a Payroll Issue or a Headhunter, which every contractor must answer."""

    def step(game: Game, _row_name: str) -> None:
        if not game.crew.contractors:
            game.remark("no_contractors")
            return
        everyone = tuple(contractor.id for contractor in game.crew.contractors)
        game.add(Matter(id=game.new_id(), kind=kind, contractors=everyone))
        if kind == "payroll":
            game.remind("frozen")

    return step


def issue_fine(game: Game, _row_name: str) -> None:
    game.add(Fine(id=game.new_id(), amount=_roll_price(game), pay_now=True))
    game.remind("frozen")


def solicit_bribe(game: Game, _row_name: str) -> None:
    game.add(Matter(id=game.new_id(), kind="bribe", amount=_roll_price(game)))
    game.remind("frozen")


def _roll_price(game: Game) -> int:
    face = game.dice.roll(10)
    priced = Priced(face=face, amount=face * PRICE_PER_PIP)
    game.emit(priced)
    return priced.amount
