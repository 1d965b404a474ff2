"""Bills, gifts and balances. No balance goes below 0."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Literal

from bot.rules.actions.ownership import Claiming, need_own
from bot.rules.actions.shares import Sharing, name_the_left_out, names_of_the_absent, players_sharing
from bot.rules.credits import Adjustment, cr, new_balance
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById
from bot.rules.engine.request import MAX_OFFERS, Guard, Offer, Question, request
from bot.rules.refusal import Refusal, placeholders
from bot.rules.state.crew import still_open
from bot.rules.state.events import Billed, Gave, OnPaper, SheetField
from bot.rules.state.model import Credits, Id, Positive, model
from bot.rules.state.seating import Seating
from bot.rules.state.things import Character, Thing

_MAX_LISTED = 8  # the most names in one list of a shortfall


@model
class Billing(Sharing):
    """An action with a bill, which a table that keeps credits on paper can settle there."""

    bill_name: ClassVar[str] = "bill"  # what a result calls it, as in "The bill is 500cr."

    from_sheets: bool = False  # the sheets hold more than the books, and pay whatever the purse does not cover
    purse_untouched: bool = False  # only in entries up to format 3, when Paid from sheets did not take the purse first
    characters_untouched: bool = False  # only in entries up to format 4, when it took nothing off their books either


class Shortfall(Question):
    """A bill that the books cannot cover.

    It carries the seating, so that an answer about who shares, given just before, is remembered all the same.
    """

    may_be_a_typo = True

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
    """Take the amount from `payer` alone, or else from the purse and then from everyone with a share.

    If credits are kept on paper, no balance changes, and the bill is only recorded as one to pay from the sheets.

    This may raise a question: whether an undecided player has a share, or, if the books cannot cover the bill, whether
    to pay it from the sheets. `guards` go on the offer to pay from the sheets.
    """
    action = game.action
    assert isinstance(action, Billing)
    if amount == 0:
        return
    game.need_not_under("frozen")
    crew = game.crew
    is_tracked = crew.house_rules.track_credits
    uses_the_purse = is_tracked and payer is None and not action.purse_untouched
    from_purse = min(amount, crew.purse) if uses_the_purse else 0
    billed = Billed(amount=amount, payer=payer.name if payer else None, from_purse=from_purse)

    stays_off_the_books = action.characters_untouched or not is_tracked
    is_shared = payer is None and billed.rest > 0 and not stays_off_the_books
    # An answer about who shares is recorded even if this bill turns out not to need it.
    has_an_answer = action.ways is not None
    players = players_sharing(game) if is_shared or has_an_answer else []
    characters = [payer] if payer else crew.present
    has_nothing_to_charge = not (crew.characters or crew.purse or players)
    has_nobody_to_name = action.from_sheets and not (crew.characters or players)

    if billed.rest == 0:  # the purse covers it all
        game.emit(billed)
    elif stays_off_the_books or has_nothing_to_charge or has_nobody_to_name:
        game.emit(replace(billed, from_sheets=True))
        if payer is None:
            name_the_left_out(game)
    else:
        _share_the_rest(game, billed, characters, players, guards)
    game.crew = replace(game.crew, purse=crew.purse - from_purse)


def _share_the_rest(
    game: Game, billed: Billed, characters: list[Character], players: list[str], guards: Sequence[Guard]
) -> None:
    """Divide what the purse did not cover among those characters, and those players who have no character."""
    assert isinstance(game.action, Billing)
    if game.crew.characters and not (characters or players):
        cause = f"That takes {cr(billed.amount)}. The purse has {cr(billed.from_purse)}, and everyone is away."
        raise Refusal(cause, advice="Someone must be here to pay the rest.")
    players_parts = _parts_of_players(billed.rest, players, len(characters))
    on_paper = [OnPaper(person=person, amount=-part) for person, part in players_parts.items() if part]
    owed = billed.rest - sum(players_parts.values())
    if game.action.from_sheets:
        on_paper += _charge_their_sheets(game, characters, owed)
        game.emit(replace(billed, parts=tuple(on_paper)))
        return
    if sum(character.credits for character in characters) < owed:
        raise _shortfall(game, billed, characters, owed, guards)
    penniless = tuple(character.name for character in characters if character.credits == 0)
    game.emit(replace(billed, parts=tuple(on_paper), penniless=penniless))
    _charge_evenly(game, characters, owed)


def _charge_their_sheets(game: Game, characters: list[Character], owed: int) -> list[OnPaper]:
    """Take even parts of `owed` off the books, as far as each character holds theirs. Return what is left on paper."""
    beyond_the_books = []
    for character, part in zip(characters, _even_parts(owed, len(characters)), strict=True):
        from_the_books = min(part, character.credits)
        game.put(replace(character, credits=character.credits - from_the_books))
        if part > from_the_books:
            beyond_the_books.append(OnPaper(character=character.name, amount=from_the_books - part))
    return beyond_the_books


def _even_parts(total: int, count: int) -> list[int]:
    """Return that many parts of the total. The first few each have one of the credits that do not divide."""
    return [total // count + (1 if index < total % count else 0) for index in range(count)]


def _charge_evenly(game: Game, characters: list[Character], owed: int) -> None:
    """Take `owed` from the characters. The poorest pays first, so that what they cannot pay is spread over the rest."""
    still_to_pay = sorted(characters, key=lambda character: character.credits)
    while still_to_pay:
        even_part = owed // len(still_to_pay)
        character = still_to_pay.pop(0)
        part = min(even_part, character.credits)
        game.put(replace(character, credits=character.credits - part))
        owed -= part


def _parts_of_players(owed: int, players: list[str], character_count: int) -> dict[str, int]:
    """Return what each player with no character pays: an even part, which their sheet is assumed to afford.

    The odd credits that do not divide fall to the characters, or to the first players if there are no characters.
    """
    if character_count == 0:
        return dict(zip(players, _even_parts(owed, len(players)), strict=True))
    return dict.fromkeys(players, owed // (len(players) + character_count))


def _shortfall(
    game: Game, billed: Billed, characters: list[Character], owed: int, guards: Sequence[Guard]
) -> Shortfall:
    """Return the question for a bill of which those characters owe `owed`, and hold less."""
    assert isinstance(game.action, Billing)
    short = cr(owed - sum(character.credits for character in characters))
    if billed.payer:
        (payer,) = characters
        cause = f"That takes {cr(billed.amount)} and {{}} has {cr(payer.credits)} in the books: **{short} short**."
        names = [payer.name]
        advice = "If their sheet holds more, **Paid from sheets** orders it all off the sheet. The books go to 0cr."
    else:
        figures, names = _what_the_crew_has(game, billed, characters, owed)
        cause = "\n".join(
            [f"That takes {cr(billed.amount)}, and the crew is **{short} short** in the books.", *figures]
        )
        what_it_does = "empties the purse, and orders the other" if billed.from_purse else "orders the"
        advice = f"\nIf your sheets hold more, **Paid from sheets** {what_it_does} {cr(billed.rest)} off them evenly."
    if billed.from_purse:
        guards = [*guards, Guard(on="purse")]
    from_sheets = replace(game.action, from_sheets=True, ways=None, undecided=None)
    offers = [Offer("Paid from sheets", from_sheets, guards)]
    return Shortfall(cause, *names, advice=advice, offers=offers, seating=game.seating)


def _what_the_crew_has(game: Game, billed: Billed, here: list[Character], owed: int) -> tuple[list[str], list[str]]:
    """Return a line for each figure behind a crew's shortfall, and the names that fill their `{}`."""
    lines = [f"- The purse has {cr(billed.from_purse)}."]
    names = []
    if len(here) > _MAX_LISTED:
        held = sum(character.credits for character in here)
        lines.append(f"- The {len(here)} characters who are here have {cr(held)}.")
    else:
        lines += [f"- {{}} has {cr(character.credits)}." for character in here]
        names += [character.name for character in here]
    if paid_by_players := billed.rest - owed:
        lines.append(f"- Anyone with no character pays from their own sheet: {cr(paid_by_players)} in all.")

    away = names_of_the_absent(game)
    if len(away) > _MAX_LISTED:
        lines.append(f"- {len(away)} are away, and are left out.")
    elif away:
        is_away = "is away, and is" if len(away) == 1 else "are away, and are"
        lines.append(f"- {placeholders(away)} {is_away} left out.")
        names += away
    return lines, names


def set_credits(game: Game, character: Character | None, change: int | Adjustment) -> None:
    """Set or adjust the character's credits, or the purse if `character` is None."""
    if character:
        game.put(replace(character, credits=new_balance(character.credits, change)))
    else:
        game.crew = replace(game.crew, purse=new_balance(game.crew.purse, change))


def _need_tracked(game: Game) -> None:
    if not game.crew.house_rules.track_credits:
        raise Refusal("This crew keeps credits on its sheets.", advice="The Warden can change that with `/houserules`.")


def _offers_for_their_own(game: Game) -> list[Offer]:
    """Return a button that aims the action at each character whom the caller plays, leaving room for one more."""
    own = [character for character in game.crew.characters if character.id in game.actor.own]
    offers = []
    for character in own[: MAX_OFFERS - 1]:
        label = f"My character: {character.name}" if len(own) > 1 else "My character"
        offers.append(Offer(label, replace(game.action, target=ById(id=character.id))))
    return offers


@model
class _ChangeBalance(Claiming):
    """A change to the target character's credits, which their player may make, or with no target to the purse."""

    for_players = True

    @property
    def is_upkeep(self) -> bool:
        return True

    def whose(self, game: Game) -> Character | None:
        """Return the character, or None for the purse. Refuse a player who may not change that balance."""
        _need_tracked(game)
        if self.target is not None:
            character = game.target(game.crew.characters, "character")
            need_own(game, character, "change the credits of a character you do not play")
            return character
        if game.actor.own and not game.actor.warden:
            cause = "With no `character` that changes the purse, which only the Warden can do."
            raise Question(cause, advice="Is it for your own character?", offers=_offers_for_their_own(game))
        game.need_warden("change the purse")
        return None


@request("add_credits", "Credits added")
class AddCredits(_ChangeBalance):
    amount: Positive

    def apply(self, game: Game) -> None:
        set_credits(game, self.whose(game), Adjustment(by=self.amount))


@request("set_credits", "Credits corrected")
class SetCredits(_ChangeBalance):
    bookkeeping = True
    copies_a_sheet = True

    amount: Credits | Adjustment

    def apply(self, game: Game) -> None:
        set_credits(game, self.whose(game), self.amount)

    def fields_copied(self) -> list[SheetField]:
        return [] if isinstance(self.amount, Adjustment) else ["credits"]


@request("spend_credits", "Credits spent")
class SpendCredits(Billing, Claiming):
    """Spend the target character's credits. With no target, it is a bill for the whole crew."""

    for_players = True

    amount: Positive
    crew_bill: bool = False  # the player has confirmed that the whole crew pays

    @property
    def is_upkeep(self) -> bool:
        return self.target is not None

    def apply(self, game: Game) -> None:
        if self.target is None:
            game.need_not_under("frozen")
            may_mean_their_own = game.actor.player or bool(game.actor.own)
            if game.crew.characters and may_mean_their_own and not self.crew_bill:
                raise self._who_pays(game)
            bill(game, self.amount)
            return
        payer = game.target(game.crew.characters, "character")
        need_own(game, payer, "spend the credits of a character you do not play")
        bill(game, self.amount, payer)

    def _who_pays(self, game: Game) -> Question:
        own = _offers_for_their_own(game)
        offers = [*own, Offer("Crew bill", replace(self, crew_bill=True))]
        cause = f"Who pays the {cr(self.amount)}?" if own else "You have no character on the roster to pay this."
        return Question(cause, advice="A crew bill comes from the purse, then from everyone evenly.", offers=offers)


@request("give_credits", "Credits given")
class GiveCredits(Action):
    """Move credits from the giver to the target, which is another character or the purse."""

    for_players = True

    giver: Id
    amount: Positive

    @property
    def is_upkeep(self) -> bool:
        return True

    def apply(self, game: Game) -> None:
        _need_tracked(game)
        giver = still_open(game.crew.characters, self.giver)
        if giver.id not in game.actor.own:
            game.need_warden("give away the credits of a character you do not play")
        game.need_not_under("frozen")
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
        game.emit(Gave(giver=giver.name, recipient=recipient.name if recipient else None, amount=self.amount))
