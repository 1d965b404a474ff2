"""Bills, gifts and balances. No balance goes below 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.rules.actions.ownership import Claiming, need_own
from bot.rules.actions.shares import Sharing, name_the_left_out, players_sharing
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById
from bot.rules.engine.request import MAX_OFFERS, Guard, Offer, Question, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import still_open
from bot.rules.state.events import Billed, Gave, OnPaper, SheetField
from bot.rules.state.model import Credits, Id, Positive, model
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character, Thing


@model
class Billing(Sharing):
    """An action with a bill, which a table that keeps credits on paper can settle there."""

    from_sheets: bool = False
    purse_untouched: bool = False  # only in entries up to format 3, when Paid from sheets did not take the purse first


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


def bill(game: Game, amount: int, payer: Character | None = None, guards: Sequence[Guard] = ()) -> None:
    """From `payer` alone, or else from the purse and then from everyone with a share."""
    action, crew = game.action, game.crew
    assert isinstance(action, Billing)
    if amount == 0:
        return
    game.obey("frozen")
    is_tracked = crew.house_rules.track_credits
    uses_the_purse = is_tracked and payer is None and not action.purse_untouched
    from_purse = min(amount, crew.purse) if uses_the_purse else 0
    billed = Billed(amount=amount, payer=payer.name if payer else None, from_purse=from_purse)

    goes_on_the_sheets = action.from_sheets or not is_tracked
    is_shared = payer is None and billed.rest > 0 and not goes_on_the_sheets
    players = players_sharing(game) if is_shared or action.ways else []
    books_hold_nothing = not (crew.characters or crew.purse or players)

    if billed.rest == 0:
        game.tell(billed)
    elif goes_on_the_sheets or books_hold_nothing:
        game.tell(replace(billed, from_sheets=True))
        if payer is None:
            name_the_left_out(game)
    else:
        _share_the_rest(game, billed, [payer] if payer else crew.present, players, guards)
    game.crew = replace(game.crew, purse=crew.purse - from_purse)


def _share_the_rest(
    game: Game, billed: Billed, characters: list[Character], players: list[str], guards: Sequence[Guard]
) -> None:
    players_parts = _parts_of_players(billed.rest, players, len(characters))
    owed = billed.rest - sum(players_parts.values())
    held = sum(character.credits for character in characters)
    if held < owed:
        raise _shortfall(game, billed, owed, held, guards)
    on_paper = tuple(OnPaper(person=person, amount=-part) for person, part in players_parts.items() if part)
    penniless = tuple(character.name for character in characters if character.credits == 0)
    game.tell(replace(billed, parts=on_paper, penniless=penniless))
    # The poorest pays first, so that what one cannot pay is spread over those who can.
    still_to_pay = sorted(characters, key=lambda character: character.credits)
    while still_to_pay:
        even_part = owed // len(still_to_pay)
        character = still_to_pay.pop(0)
        part = min(even_part, character.credits)
        game.put(replace(character, credits=character.credits - part))
        owed -= part


def _parts_of_players(owed: int, players: list[str], characters: int) -> dict[str, int]:
    """A player's own sheet is taken to afford an even part. The odd credits fall to characters, if there are any."""
    if not players:
        return {}
    even_part, odd_credits = divmod(owed, len(players) + characters)
    parts = dict.fromkeys(players, even_part)
    if not characters:
        for person in players[:odd_credits]:
            parts[person] += 1
    return parts


def _shortfall(game: Game, billed: Billed, owed: int, held: int, guards: Sequence[Guard]) -> Shortfall:
    """The characters owe that much of the bill, and hold less."""
    assert isinstance(game.action, Billing)
    takes = f"That takes {cr(billed.amount)}"
    if owed < billed.rest:
        takes = (
            f"{takes}. Players' own sheets pay {cr(billed.rest - owed)}, which leaves {cr(billed.from_purse + owed)},"
        )
    advice = "If you keep credits on your character sheets, pay it from there."
    if billed.from_purse:
        advice = f"If you keep credits on your character sheets, empty the purse and pay {cr(billed.rest)} from there."
        guards = [*guards, Guard(on="purse")]
    from_sheets = replace(game.action, from_sheets=True, ways=None, undecided=None)
    return Shortfall(
        f"{takes} and {{}} has {cr(billed.from_purse + held)} in the books: **{cr(owed - held)} short**.",
        billed.payer or "the crew",
        advice=advice,
        offers=[Offer("Paid from sheets", from_sheets, guards)],
        seating=game.seating,
    )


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

    def fields_copied(self) -> list[SheetField]:
        return [] if isinstance(self.amount, Adjustment) else ["credits"]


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
