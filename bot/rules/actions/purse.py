"""Bills, gifts and balances. No balance goes below 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.rules.actions.ownership import Claiming, need_own
from bot.rules.actions.shares import Sharing, name_the_left_out, players_sharing
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById
from bot.rules.engine.request import MAX_OFFERS, Dependency, Offer, Question, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import still_open
from bot.rules.state.events import Billed, Gave, OnPaper
from bot.rules.state.model import Credits, Id, Positive, model
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character, Thing


@model
class Billing(Sharing):
    """An action with a bill, which a table that keeps credits on paper can settle there."""

    from_sheets: bool = False


class Shortfall(Question):
    """A bill that the books cannot cover. An answer about who shares, given on the way here, is still remembered."""

    def __init__(self, cause: str, *quoted: str, advice: str, offers: Sequence[Offer], seating: Seating) -> None:
        super().__init__(cause, *quoted, advice=advice, offers=offers)
        self.seating = seating


@model
class Purse(Thing):
    """The crew's purse, as something to give to."""

    shelf: Literal["purse"] = "purse"

    @property
    def label(self) -> str:
        return "Purse (the crew's)"

    @property
    def aliases(self) -> tuple[str | None, ...]:
        return "purse", "the purse", "crew purse"


PURSE = Purse(id="purse")


def bill(game: Game, amount: int, payer: Character | None = None, depends: Sequence[Dependency] = ()) -> None:
    """From `payer` alone, or else from the purse and then everyone with a share."""
    action, crew = game.action, game.crew
    assert isinstance(action, Billing)
    if amount == 0:
        return
    game.obey("frozen")
    from_purse, payers = (0, [payer]) if payer else (min(amount, crew.purse), crew.present)
    in_the_books = crew.house_rules.track_credits and not action.from_sheets
    is_shared = in_the_books and payer is None and amount > from_purse
    sheets = players_sharing(game) if is_shared or action.ways else []
    billed = Billed(amount=amount, payer=payer.name if payer else None)
    if not in_the_books or not (crew.characters or crew.purse or sheets):
        game.tell(replace(billed, from_sheets=True))
        if payer is None:
            name_the_left_out(game)
        return
    parts = _parts_on_paper(amount - from_purse, sheets, len(payers))
    owed = amount - from_purse + sum(part.amount for part in parts)
    held = sum(one.credits for one in payers)
    if held < owed:
        takes = f"After the sheets' part, that leaves {cr(from_purse + owed)}" if parts else f"That takes {cr(amount)}"
        raise Shortfall(
            f"{takes} and {{}} has {cr(from_purse + held)} in the books: **{cr(owed - held)} short**.",
            payer.name if payer else "the crew",
            advice="If you keep credits on your character sheets, pay it from there.",
            offers=[Offer("Paid from sheets", replace(action, from_sheets=True, ways=None, undecided=None), depends)],
            seating=game.seating,
        )
    game.tell(replace(billed, parts=parts))
    game.crew = replace(crew, purse=crew.purse - from_purse)
    # Poorest first, so that what one cannot pay is spread over those who can.
    for index, one in enumerate(sorted(payers, key=lambda one: one.credits)):
        part = min(one.credits, owed // (len(payers) - index))
        game.put(replace(one, credits=one.credits - part))
        owed -= part


def _parts_on_paper(owed: int, sheets: list[str], characters: int) -> tuple[OnPaper, ...]:
    """A sheet is taken to afford its even part. Characters make up for rounding, if there are any."""
    even, over = divmod(owed, len(sheets) + characters) if sheets else (0, 0)
    amounts = (even + (index < over and not characters) for index in range(len(sheets)))
    return tuple(OnPaper(person=sheet, amount=-part) for sheet, part in zip(sheets, amounts, strict=True) if part)


def set_credits(game: Game, holder: Character | None, change: int | Adjustment) -> None:
    """A character's balance, or else the purse."""
    if holder:
        game.put(replace(holder, credits=new_balance(holder.credits, change)))
    else:
        game.crew = replace(game.crew, purse=new_balance(game.crew.purse, change))


def _need_tracked(game: Game) -> None:
    if not game.crew.house_rules.track_credits:
        raise Refusal("This crew keeps credits on its sheets.", advice="The Warden can change that with `/houserules`.")


def _holder(game: Game) -> Character | None:
    _need_tracked(game)
    return None if game.action.target is None else game.target(game.crew.characters, "character")


@request("add_credits", "Credits added")
class AddCredits(Action):
    amount: Positive

    def apply(self, game: Game) -> None:
        set_credits(game, _holder(game), Adjustment(by=self.amount))


@request("set_credits", "Credits corrected")
class SetCredits(Action):
    bookkeeping = True
    copies_a_sheet = True

    amount: Credits | Adjustment

    def apply(self, game: Game) -> None:
        set_credits(game, _holder(game), self.amount)


@request("spend_credits", "Credits spent")
class SpendCredits(Billing, Claiming):
    """The target pays. Without one it is a crew bill."""

    for_players = True

    amount: Positive
    crew_bill: bool = False  # the player has said so

    def apply(self, game: Game) -> None:
        if self.target is None:
            game.obey("frozen")
            if game.crew.characters and (game.actor.player or game.actor.own) and not self.crew_bill:
                raise self._whose(game)
            bill(game, self.amount)
            return
        payer = game.target(game.crew.characters, "character")
        need_own(game, payer, "spend the credits of a character you do not play")
        bill(game, self.amount, payer)

    def _whose(self, game: Game) -> Question:
        own = [one for one in game.crew.characters if one.id in game.actor.own]
        offers = [
            Offer(
                f"My character: {one.name}" if len(own) > 1 else "My character", replace(self, target=ById(id=one.id))
            )
            for one in own[: MAX_OFFERS - 1]
        ]
        return Question(
            f"Who pays the {cr(self.amount)}?" if own else "You have no character on the roster to pay this.",
            advice="A crew bill comes from the purse, then from everyone evenly.",
            offers=[*offers, Offer("Crew bill", replace(self, crew_bill=True))],
        )


@request("give_credits", "Credits given")
class GiveCredits(Action):
    """To the target, which is another character or the purse."""

    for_players = True

    giver: Id
    amount: Positive

    def apply(self, game: Game) -> None:
        _need_tracked(game)
        giver = still_open(game.crew.characters, self.giver)
        if giver.id not in game.actor.own:
            game.need_warden("give away the credits of a character you do not play")
        game.obey("frozen")
        candidates: list[Character | Purse] = [*game.crew.characters, PURSE]
        chosen = game.target(candidates, "character")
        recipient = chosen if isinstance(chosen, Character) else None
        if recipient == giver:
            raise Refusal("**{}** already has those credits. Give them to someone else.", giver.name)
        if giver.credits < self.amount:
            short = cr(self.amount - giver.credits)
            raise Refusal(f"**{{}}** has {cr(giver.credits)} in the books: **{short} short**.", giver.name)
        set_credits(game, giver, Adjustment(by=-self.amount))
        set_credits(game, recipient, Adjustment(by=self.amount))
        game.tell(Gave(giver=giver.name, recipient=recipient.name if recipient else None, amount=self.amount))
