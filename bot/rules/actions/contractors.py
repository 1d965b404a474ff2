"""Contractors: hiring them, paying them, and whether they stay."""

from dataclasses import replace

from bot.rules.actions.purse import Billing, bill
from bot.rules.credits import Adjustment, new_balance
from bot.rules.dice import percentiles
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById, distinct, need_free_name
from bot.rules.engine.request import Guard, Offer, Question, request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import MAX_CONTRACTORS, Crew, still_open
from bot.rules.state.events import Kept, Saved
from bot.rules.state.matters import TEMPTATIONS
from bot.rules.state.model import Credits, Id, Loyalty
from bot.rules.state.things import Contractor, Matter
from bot.rules.text import TypedName

ALWAYS_FAILS = 90


def undecided(crew: Crew, matter: Matter) -> list[Contractor]:
    """Who has yet to answer a Payroll Issue or a Headhunter."""
    return [one for one in crew.contractors if one.id in matter.contractors]


def _settle(game: Game, matter_id: str, contractor: Contractor) -> None:
    matter = still_open(game.crew.matters, matter_id)
    if rest := tuple(other for other in matter.contractors if other != contractor.id):
        game.put(replace(matter, contractors=rest))
    else:
        game.remove(matter)


def _let_go(game: Game, contractor: Contractor) -> None:
    for matter in game.crew.waiting(*TEMPTATIONS):
        _settle(game, matter.id, contractor)
    game.remove(contractor)


def _save(game: Game, one: Contractor, matter: Matter | None) -> None:
    loyalty, face = game.dice.against(one.loyalty), game.dice.roll(100)
    passed = face < min(loyalty, ALWAYS_FAILS)
    kind = matter.kind if matter else None
    game.tell(Saved(name=one.name, loyalty=loyalty, face=face, passed=passed, at_stake=bool(matter), matter=kind))
    if matter and passed:
        _settle(game, matter.id, one)
    elif matter:
        _let_go(game, one)


@request("hire", "Contractor hired")
class Hire(Billing):
    """The target, if any, is the Nepotism that forces them on the crew."""

    name: TypedName
    salary: Credits
    loyalty: Loyalty
    bonus: Credits = 0
    someone_else: bool = False  # the Warden has said that this is not the contractor whom a Nepotism waits for

    def apply(self, game: Game) -> None:
        if self.target:
            game.remove(game.target(game.crew.waiting("nepotism"), "Nepotism"))
        if len(game.crew.contractors) >= MAX_CONTRACTORS:
            raise Refusal(
                f"A crew can have at most {MAX_CONTRACTORS} contractors.", advice="`/contractor dismiss` makes room."
            )
        hired = Contractor(id=game.new_id(), name=self.name, salary=self.salary, loyalty=self.loyalty)
        need_free_name(game.crew.contractors, hired)
        self._ask_if_it_is_nepotism(game)
        bill(game, self.bonus)
        game.add(hired)
        game.remark("on_the_tab" if game.crew.debt else "off_the_tab")
        if not self.target:
            game.remind("assurance")

    def _ask_if_it_is_nepotism(self, game: Game) -> None:
        waiting = game.crew.waiting("nepotism")
        if not waiting or self.target or self.someone_else or game.actor.replaying:
            return
        offers = [
            Offer("Yes, Nepotism", replace(self, target=ById(id=waiting[0].id))),
            Offer("No, another hire", replace(self, someone_else=True)),
        ]
        raise Question("Is **{}** the contractor that Nepotism forces on the crew?", self.name, offers=offers)


@request("edit_contractor", "Contractor edited")
class EditContractor(Action):
    bookkeeping = True
    corrects = ("new_name", "salary")

    new_name: TypedName | None = None
    salary: Credits | Adjustment | None = None
    loyalty: Loyalty | None = None

    def apply(self, game: Game) -> None:
        one = game.target(game.crew.contractors, "contractor")
        edited = replace(
            one,
            name=self.new_name or one.name,
            salary=one.salary if self.salary is None else new_balance(one.salary, self.salary),
            loyalty=one.loyalty if self.loyalty is None else self.loyalty,
        )
        need_free_name(game.crew.contractors, edited)
        game.put(edited)


@request("dismiss_contractor", "Contractor dismissed")
class DismissContractor(Action):
    def apply(self, game: Game) -> None:
        _let_go(game, game.target(game.crew.contractors, "contractor"))
        game.remind("assurance")


@request("loyalty_save", "Loyalty save")
class LoyaltySave(Action):
    """Settles a Payroll Issue or Headhunter that concerns the contractor. With none, it only reports."""

    for_players = True

    matter: Id | None = None

    def apply(self, game: Game) -> None:
        one = game.target(game.crew.contractors, "contractor")
        matters = [matter for matter in game.crew.matters if one.id in matter.contractors]
        if self.matter:
            matters = [still_open(matters, self.matter)]
        matters = distinct(matters)
        # Pinned to the matter, so that an answer given later cannot land on another one.
        pinned = [replace(self, target=game.action.target, matter=matter.id) for matter in matters]
        if len(matters) > 1:
            offers = [Offer(matter.label, save) for matter, save in zip(matters, pinned, strict=True)]
            raise Question("Which is this save of **{}** for?", one.name, offers=offers)
        _read_a_pair_of_d10s(game, pinned[0] if pinned else game.action)
        _save(game, one, matters[0] if matters else None)


def _read_a_pair_of_d10s(game: Game, save: Action) -> None:
    if len(game.dice.entered) != 2:
        return
    readings = percentiles(*game.dice.entered)
    if len(readings) > 1:
        offers = [Offer(f"{face:02}", save, faces=(face,)) for face in readings]
        raise Question("What does that pair of dice read?", offers=offers)
    if not readings:
        raise Refusal("A Loyalty save takes one d100, like `47`, or its tens and units, like `40 7`.")
    game.dice.reenter(readings[0])


@request("loyalty_saves", "Loyalty saves")
class RollForAll(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        matter = game.target(game.crew.waiting(*TEMPTATIONS), "Payroll Issue or Headhunter")
        for one in undecided(game.crew, matter):
            _save(game, one, matter)


@request("pay_salary", "Salary paid")
class PaySalary(Billing):
    for_players = True

    contractor: Id | None = None  # none for everyone who is still undecided

    def apply(self, game: Game) -> None:
        matter = game.target(game.crew.waiting("payroll"), "Payroll Issue")
        owed = [one for one in undecided(game.crew, matter) if self.contractor in (None, one.id)]
        if not owed:
            raise Stale
        total = Guard(on="amount", thing=self.contractor or matter.id)
        bill(game, new_balance(0, sum(one.salary for one in owed)), guards=[total])
        for one in owed:
            game.tell(Kept(name=one.name))
            _settle(game, matter.id, one)
