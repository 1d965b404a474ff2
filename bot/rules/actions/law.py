"""Answering the law: fines, bribes and arrests."""

from contextlib import suppress
from dataclasses import replace

from bot.rules.actions.checks import apply_row, need_no_stop, roll_check, supersede_stops
from bot.rules.actions.outlaw import gain_outlaw, reduce_outlaw
from bot.rules.actions.purse import Billing, bill
from bot.rules.credits import cr, read_credits
from bot.rules.engine.game import Action, Forceable, Game
from bot.rules.engine.naming import ById
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import ResistedArrest
from bot.rules.state.events import Repeated
from bot.rules.state.matters import ARRESTS
from bot.rules.state.things import Fine, Matter, Sentence
from bot.rules.tables.rows import OUTLAW, table


def _on_the_spot(game: Game) -> Fine:
    """Return the fine that the action targets, or refuse if it can no longer be paid on the spot."""
    fine = game.target(game.crew.fines, "fine")
    if not fine.pay_now:
        raise Stale("That fine is a ticket by now, and **Pay at office** is on the console.")
    return fine


@request("pay_now", "Fine paid")
class PayNow(Billing):
    """Pay a fine on the spot, which takes no check."""

    for_players = True
    bill_name = "fine"

    def apply(self, game: Game) -> None:
        fine = _on_the_spot(game)
        bill(game, fine.amount)
        game.remove(fine)
        reduce_outlaw(game, 1)


@request("take_ticket", "Ticket taken")
class TakeTicket(Action):
    """Put off a fine, to pay it at an office later."""

    for_players = True

    def apply(self, game: Game) -> None:
        game.put(replace(_on_the_spot(game), pay_now=False))
        game.remark("ticket")


@request("pay_at_office", "Fine paid")
class PayAtOffice(Billing, Forceable):
    """Pay a fine at an office, which takes another Outlaw Check."""

    for_players = True
    bill_name = "fine"

    def apply(self, game: Game) -> None:
        if isinstance(self.target, str) and self.target not in game.crew.things:
            with suppress(Refusal):  # a fine may be typed as its amount, in any spelling
                game.log_as(replace(self, target=cr(read_credits(self.target))))
        need_no_stop(game, "No fine can be paid at an office until that is answered, on the console.")
        fine = game.target(game.crew.fines, "fine")
        # The bill comes first, so that a crew that cannot pay rolls nothing. Outlaw falls only after the check.
        bill(game, fine.amount)
        game.remove(fine)
        roll_check(game, "outlaw")
        reduce_outlaw(game, 1)


@request("pay_bribe", "Bribe paid")
class PayBribe(Billing):
    for_players = True

    def apply(self, game: Game) -> None:
        bribe = game.target(game.crew.open_matters("bribe"), "bribe")
        bill(game, bribe.amount)
        game.remove(bribe)


@request("refuse_bribe", "Bribe refused")
class RefuseBribe(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        game.remove(game.target(game.crew.open_matters("bribe"), "bribe"))
        # The crew's own version of the row comes first. The stock one is for a table that has been edited to have none.
        rows = [*table(game.crew, "outlaw"), *OUTLAW]
        imprisonment = next(row for row in rows if row.key == "imprisonment")
        apply_row(game, "outlaw", imprisonment)


def _sentence_for(arrest: Matter) -> Sentence:
    return "prison" if arrest.kind == "imprisonment" else "execution"


def _sentence_in_all(game: Game, sentence: Sentence) -> Sentence:
    """Return the sentence that the crew would then serve. A second arrest can make it worse, but never lighter."""
    is_condemned = any(custody.sentence == "execution" for custody in game.crew.open_matters("custody"))
    return "execution" if is_condemned else sentence


def _take_into_custody(game: Game, sentence: Sentence) -> None:
    for custody in game.crew.open_matters("custody"):
        if custody.sentence == sentence:
            game.emit(Repeated(thing=custody))
            return
        game.remove(custody)
    game.add(Matter(id=game.new_id(), kind="custody", sentence=sentence))


@request("surrender", "Surrendered")
class Surrender(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        arrest = game.target(game.crew.open_matters("imprisonment", "execution"), "arrest")
        game.remove(arrest)
        sentence = _sentence_in_all(game, _sentence_for(arrest))
        game.remark("bound_for_execution" if sentence == "execution" else "bound_for_prison")
        _take_into_custody(game, sentence)


@request("resist_arrest", "Arrest resisted")
class ResistArrest(Action):
    for_players = True

    def apply(self, game: Game) -> None:
        arrest = game.target(game.crew.open_matters(*ARRESTS), "arrest")
        game.remove(arrest)
        game.remark("resisted")
        gain_outlaw(game, 1)
        # This comes last, so that a check which the gain itself brings does not end the chance of capture.
        game.crew = replace(game.crew, resisted=ResistedArrest(id=arrest.id, sentence=_sentence_for(arrest)))


@request("captured", "Captured")
class Captured(Action):
    """The Warden rules that the crew lost the fight. The target is the arrest that it resisted."""

    leaves_stops_open: bool = False  # only in entries of format 4, when a newer bribe or arrest outlasted a capture

    def apply(self, game: Game) -> None:
        resisted = game.crew.resisted
        if resisted is None or self.target != ById(id=resisted.id):
            raise Stale("That arrest has been settled, or another Outlaw Check has been rolled since.")
        game.crew = replace(game.crew, resisted=None)
        sentence = _sentence_in_all(game, resisted.sentence)
        game.remark("captured_for_execution" if sentence == "execution" else "captured_for_prison")
        if not self.leaves_stops_open:
            supersede_stops(game)
        _take_into_custody(game, sentence)


@request("escape", "Escaped")
class Escape(Action):
    """The Warden rules that the crew got away from an arrest, with Outlaw unchanged."""

    def apply(self, game: Game) -> None:
        game.remove(game.target(game.crew.open_matters(*ARRESTS), "arrest"))
        game.remark("escaped")
