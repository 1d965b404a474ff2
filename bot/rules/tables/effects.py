"""What table rows do to a crew."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.engine.game import Game
from bot.rules.state.events import LeftOut, Overstressed, Priced, Repeated, SheetField
from bot.rules.state.matters import MatterKind
from bot.rules.state.model import MAX_STRESS
from bot.rules.state.things import CONDITIONS, Character, Condition, ConditionKind, Fine, Gear, Job, Matter, Until

PRICE_PER_PIP = 500  # credits, on the d10 of a fine or a bribe

RowAction = Callable[[Game, str], None]  # the string is the row's name


def leave_out_the_absent(game: Game, _: str = "") -> None:
    absent = [LeftOut(name=one.name) for one in game.crew.characters if one.away]
    for person in game.seating.away(game.crew):
        # A player with no share may be playing an unclaimed character, which is not left out unless it is marked away.
        if game.seating.players[person].share != "no" or not game.crew.characters:
            absent.append(LeftOut(person=person))
    game.events += [left_out for left_out in absent if left_out not in game.events]


def for_everyone(game: Game, change: Callable[[Character], Character]) -> None:
    leave_out_the_absent(game)
    game.crew = replace(game.crew, characters=tuple(one if one.away else change(one) for one in game.crew.characters))


def grant_vouchers(game: Game, _: str) -> None:
    for_everyone(game, lambda one: replace(one, vouchers=one.vouchers + 1))


def add_stress(game: Game, _: str) -> None:
    game.events += [Overstressed(name=one.name) for one in game.crew.present if one.stress == MAX_STRESS]
    for_everyone(game, lambda one: replace(one, stress=min(one.stress + 1, MAX_STRESS)))


def raise_minimum_stress(game: Game, _: str) -> None:
    def raised(one: Character) -> Character:
        minimum = min(one.min_stress + 1, MAX_STRESS)
        return replace(one, min_stress=minimum, stress=max(one.stress, minimum))

    at_most = [one for one in game.crew.present if one.min_stress == MAX_STRESS]
    game.events += [Overstressed(name=one.name, minimum=True) for one in at_most]
    for_everyone(game, raised)


def seize_credits(game: Game, _: str) -> None:
    leave_out_the_absent(game)
    if game.crew.house_rules.track_credits:
        game.crew = replace(game.crew, purse=0)
        for_everyone(game, lambda one: replace(one, credits=0))


SHEET_FIELDS: dict[RowAction, tuple[SheetField, ...]] = {
    grant_vouchers: ("vouchers",),
    add_stress: ("stress",),
    raise_minimum_stress: ("min_stress", "stress"),
    seize_credits: ("credits",),
}


def impose(kind: ConditionKind) -> RowAction:
    def step(game: Game, _: str) -> None:
        if game.crew.debt == 0 and CONDITIONS[kind].until is not Until.JOB_DONE:
            return  # only a replay fails a check at Debt 0, and reaching 0 ends whatever waits on Debt
        held = [condition for condition in game.crew.conditions if condition.kind == kind]
        if held and kind != "lockout":
            game.tell(Repeated(thing=held[0]))
        else:
            game.add(Condition(id=game.new_id(), kind=kind))

    return step


def demand_job(worth: int) -> RowAction:
    return lambda game, name: game.add(Job(id=game.new_id(), title=name, worth=worth, for_creditor=True))


def open_matter(kind: MatterKind) -> RowAction:
    return lambda game, _: game.open(kind)


GEAR_OF_ROWS: dict[str, Gear] = {"wear_and_tear": "armor", "out_of_warranty": "items", "best_before": "consumables"}


def ruin(gear: Gear) -> RowAction:
    def step(game: Game, _: str) -> None:
        held = next(iter(game.crew.waiting("replacements")), None)
        if held and gear in held.gear:
            game.tell(Repeated(thing=held))
            return
        if held:
            game.remove(held)  # for a new id, so that an older Replaced button cannot clear what it never listed
        game.add(Matter(id=game.new_id(), kind="replacements", gear=(*held.gear, gear) if held else (gear,)))

    return step


def tempt_contractors(kind: MatterKind) -> RowAction:
    def step(game: Game, _: str) -> None:
        if concerned := tuple(contractor.id for contractor in game.crew.contractors):
            game.add(Matter(id=game.new_id(), kind=kind, contractors=concerned))
            if kind == "payroll":
                game.remind("frozen")
        else:
            game.remark("no_contractors")

    return step


def issue_fine(game: Game, _: str) -> None:
    game.add(Fine(id=game.new_id(), amount=_price(game), pay_now=True))
    game.remind("frozen")


def solicit_bribe(game: Game, _: str) -> None:
    game.add(Matter(id=game.new_id(), kind="bribe", amount=_price(game)))
    game.remind("frozen")


def _price(game: Game) -> int:
    face = game.dice.roll(10)
    priced = Priced(face=face, amount=face * PRICE_PER_PIP)
    game.tell(priced)
    return priced.amount
