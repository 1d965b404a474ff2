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
from bot.rules.state.events import Departed, Fate, Kept, Saved
from bot.rules.state.matters import TEMPTATIONS
from bot.rules.state.model import Credits, Id, Loyalty, SuggestionKey
from bot.rules.state.things import Contractor, Matter
from bot.rules.text import TypedName, TypedNote

ALWAYS_FAILS = 90  # a save of this or more fails, whatever the Loyalty


def undecided(crew: Crew, matter: Matter) -> list[Contractor]:
    """Return the contractors who have yet to answer a Payroll Issue or a Headhunter."""
    return [contractor for contractor in crew.contractors if contractor.id in matter.contractors]


def _settle(game: Game, matter_id: str, contractor: Contractor) -> None:
    """Take the contractor off the matter's list, and close the matter once nobody is left on it."""
    matter = still_open(game.crew.matters, matter_id)
    still_undecided = tuple(other for other in matter.contractors if other != contractor.id)
    if still_undecided:
        game.put(replace(matter, contractors=still_undecided))
    else:
        game.remove(matter)


def _let_go(game: Game, contractor: Contractor) -> None:
    """Remove the contractor from the crew, and from every matter that waits for their answer."""
    for matter in game.crew.open_matters(*TEMPTATIONS):
        _settle(game, matter.id, contractor)
    game.remove(contractor)


def _roll_save(game: Game, contractor: Contractor, matter: Matter | None) -> None:
    """Roll a d100 under the contractor's Loyalty. If the save answers a matter, they quit on a failure."""
    loyalty = game.dice.number_to_beat(contractor.loyalty)
    face = game.dice.roll(100)
    passed = face < loyalty and face < ALWAYS_FAILS
    saved = Saved(name=contractor.name, loyalty=loyalty, face=face, passed=passed, at_stake=False)
    if matter is None:
        game.emit(saved)
        return
    game.emit(replace(saved, at_stake=True, matter=matter.kind))
    if passed:
        _settle(game, matter.id, contractor)
    else:
        _let_go(game, contractor)


@request("hire", "Contractor hired")
class Hire(Billing):
    """Hire a contractor. The target, if any, is the Nepotism that forces them on the crew."""

    bill_name = "bonus"
    describes = True

    name: TypedName
    salary: Credits
    loyalty: Loyalty
    bonus: Credits = 0  # paid once, on signing
    someone_else: bool = False  # the Warden has said that this is not the contractor whom a Nepotism waits for
    flaw: TypedNote | None = None
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        if self.target:
            game.remove(game.target(game.crew.open_matters("nepotism"), "Nepotism"))
        if len(game.crew.contractors) >= MAX_CONTRACTORS:
            raise Refusal(
                f"A crew can have at most {MAX_CONTRACTORS} contractors.", advice="`/contractor dismiss` makes room."
            )
        hired = Contractor(id=game.new_id(), name=self.name, salary=self.salary, loyalty=self.loyalty, flaw=self.flaw)
        need_free_name(game.crew.contractors, hired)
        self._ask_if_it_is_nepotism(game)
        bill(game, self.bonus)
        game.add(hired)
        game.crew = game.crew.having_used(self.suggestion)
        game.remark("on_the_tab" if game.crew.debt else "off_the_tab")
        if not self.target:
            game.remind("assurance")

    def _ask_if_it_is_nepotism(self, game: Game) -> None:
        waiting = game.crew.open_matters("nepotism")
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
    flaw: TypedNote | None = None

    def apply(self, game: Game) -> None:
        contractor = game.target(game.crew.contractors, "contractor")
        if self.new_name:
            contractor = replace(contractor, name=self.new_name)
        if self.salary is not None:
            contractor = replace(contractor, salary=new_balance(contractor.salary, self.salary))
        if self.loyalty is not None:
            contractor = replace(contractor, loyalty=self.loyalty)
        if self.flaw:
            contractor = replace(contractor, flaw=self.flaw)
        need_free_name(game.crew.contractors, contractor)
        game.put(contractor)


@request("dismiss_contractor", "Contractor dismissed")
class DismissContractor(Action):
    fate: Fate | None = None  # None if the crew let them go

    def apply(self, game: Game) -> None:
        contractor = game.target(game.crew.contractors, "contractor")
        _let_go(game, contractor)
        if self.fate:
            game.emit(Departed(name=contractor.name, fate=self.fate))
        else:
            game.remind("assurance")


@request("loyalty_save", "Loyalty save")
class LoyaltySave(Action):
    """Roll one contractor's save. It settles a Payroll Issue or Headhunter that concerns them, if there is one."""

    for_players = True

    matter: Id | None = None

    def apply(self, game: Game) -> None:
        contractor = game.target(game.crew.contractors, "contractor")
        matter = self._matter_at_stake(game, contractor)
        save = self._for_matter(matter, contractor) if matter else game.action
        _read_a_pair_of_d10s(game, save)
        _roll_save(game, contractor, matter)

    def _matter_at_stake(self, game: Game, contractor: Contractor) -> Matter | None:
        """Return the matter that this save answers, if any. Where several could be meant, ask."""
        matters = [matter for matter in game.crew.matters if contractor.id in matter.contractors]
        if self.matter:
            return still_open(matters, self.matter)
        matters = distinct(matters)
        if len(matters) > 1:
            offers = [Offer(matter.label, self._for_matter(matter, contractor)) for matter in matters]
            raise Question("Which is this save of **{}** for?", contractor.name, offers=offers)
        return matters[0] if matters else None

    def _for_matter(self, matter: Matter, contractor: Contractor) -> "LoyaltySave":
        """Return this save with both ids filled in, so that a button pressed later cannot answer another matter."""
        return replace(self, target=ById(id=contractor.id), matter=matter.id)


def _read_a_pair_of_d10s(game: Game, save: Action) -> None:
    """If two faces were entered, turn them into one d100. If that is ambiguous, offer `save` with each reading."""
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
    """Roll a Loyalty save for every contractor who has yet to answer the target."""

    for_players = True

    def apply(self, game: Game) -> None:
        matter = game.target(game.crew.open_matters(*TEMPTATIONS), "Payroll Issue or Headhunter")
        for contractor in undecided(game.crew, matter):
            _roll_save(game, contractor, matter)


@request("pay_salary", "Salary paid")
class PaySalary(Billing):
    """Answer a Payroll Issue by paying a month's salary, which keeps a contractor without a save."""

    for_players = True

    contractor: Id | None = None  # None for everyone who is still undecided

    def apply(self, game: Game) -> None:
        matter = game.target(game.crew.open_matters("payroll"), "Payroll Issue")
        to_pay = undecided(game.crew, matter)
        if self.contractor is not None:
            to_pay = [contractor for contractor in to_pay if contractor.id == self.contractor]
        if not to_pay:
            raise Stale
        salaries = sum(contractor.salary for contractor in to_pay)
        total = new_balance(0, salaries)  # refuses a total past the limit on credits
        bill(game, total, guards=[Guard(on="amount", thing=self.contractor or matter.id)])
        for contractor in to_pay:
            game.emit(Kept(name=contractor.name))
            _settle(game, matter.id, contractor)
