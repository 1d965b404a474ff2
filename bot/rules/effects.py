"""What table rows do to a crew."""

from collections.abc import Callable

from bot.rules.events import Overstressed, Priced, Spared
from bot.rules.model import MAX_STRESS
from bot.rules.things import Character, Condition, ConditionKind, Fine, Job, Matter, MatterKind
from bot.rules.turn import Turn

Effect = Callable[[Turn, str], None]  # the string is the row's name


def for_everyone(turn: Turn, change: Callable[[Character], Character]) -> None:
    turn.events += (Spared(name=one.name) for one in turn.crew.characters if one.away)
    turn.set(characters=[one if one.away else change(one) for one in turn.crew.characters])


def grant_vouchers(turn: Turn, _: str) -> None:
    for_everyone(turn, lambda one: one.but(vouchers=one.vouchers + 1))


def add_stress(turn: Turn, _: str) -> None:
    turn.events += (Overstressed(name=one.name) for one in turn.crew.present if one.stress == MAX_STRESS)
    for_everyone(turn, lambda one: one.but(stress=min(one.stress + 1, MAX_STRESS)))


def raise_minimum_stress(turn: Turn, _: str) -> None:
    def raised(one: Character) -> Character:
        minimum = min(one.min_stress + 1, MAX_STRESS)
        return one.but(min_stress=minimum, stress=max(one.stress, minimum))

    for_everyone(turn, raised)


def seize_credits(turn: Turn, _: str) -> None:
    if turn.crew.house_rules.track_credits:
        turn.set(purse=0)
        for_everyone(turn, lambda one: one.but(credits=0))


def impose(kind: ConditionKind) -> Effect:
    def effect(turn: Turn, _: str) -> None:
        if kind == "lockout" or not turn.crew.under(kind):
            turn.add(Condition(id=turn.new_id(), kind=kind))

    return effect


def demand_job(worth: int) -> Effect:
    return lambda turn, name: turn.add(Job(id=turn.new_id(), title=name, worth=worth, for_creditor=True))


def raise_matter(kind: MatterKind) -> Effect:
    return lambda turn, _: turn.add(Matter(id=turn.new_id(), kind=kind))


def tempt_contractors(kind: MatterKind) -> Effect:
    def effect(turn: Turn, _: str) -> None:
        if concerned := tuple(contractor.id for contractor in turn.crew.contractors):
            turn.add(Matter(id=turn.new_id(), kind=kind, contractors=concerned))
        else:
            turn.remark("no_contractors")

    return effect


def sell_the_debt(turn: Turn, _: str) -> None:
    if not turn.crew.waiting("consolidation"):
        turn.add(Matter(id=turn.new_id(), kind="consolidation"))


def issue_fine(turn: Turn, _: str) -> None:
    turn.add(Fine(id=turn.new_id(), amount=_price(turn), pay_now=True))


def solicit_bribe(turn: Turn, _: str) -> None:
    turn.add(Matter(id=turn.new_id(), kind="bribe", amount=_price(turn)))


def _price(turn: Turn) -> int:
    face = turn.dice.roll(10)
    turn.tell(priced := Priced(face=face, amount=face * 500))
    return priced.amount
