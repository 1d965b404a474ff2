"""What stays on the console until someone ends it. None of it blocks anything."""

from dataclasses import replace
from typing import ClassVar

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Stale
from bot.rules.state.events import Noted
from bot.rules.state.matters import MatterKind
from bot.rules.state.model import model
from bot.rules.state.things import Gear, Matter
from bot.rules.text import TypedNote


@model
class _Ending(Action):
    """An action that closes its target, which is a matter of the kind in `ends`."""

    ends: ClassVar[MatterKind]

    def apply(self, game: Game) -> None:
        game.remove(game.target(game.crew.open_matters(self.ends), self.ends))


@request("free", "Freed from custody")
class Free(_Ending):
    ends = "custody"


@request("settle_repossession", "Repossession settled")
class SettleRepossession(_Ending):
    ends = "repossession"


@request("fight_off", "Repossession fought off")
class FightOff(_Ending):
    ends = "repossession"


@request("repossess", "Repossessed")
class Repossess(_Ending):
    ends = "repossession"

    taken: TypedNote

    def apply(self, game: Game) -> None:
        super().apply(game)
        game.emit(Noted(note=self.taken))
        game.remark("repossessed")


@request("lose_pursuers", "Lost the authorities")
class LosePursuers(_Ending):
    ends = "located"


@request("replace_gear", "Gear replaced")
class ReplaceGear(_Ending):
    for_players = True
    ends = "replacements"

    piece: Gear | None = None  # None for everything that its target lists

    def apply(self, game: Game) -> None:
        matters = game.crew.open_matters(self.ends)
        if self.piece is None:
            game.remove(game.target(matters, self.ends))
            return
        listing_the_piece = [matter for matter in matters if self.piece in matter.gear]
        if not listing_the_piece:
            raise Stale
        matter = listing_the_piece[0]
        still_broken = tuple(piece for piece in matter.gear if piece != self.piece)
        if still_broken:
            game.put(replace(matter, gear=still_broken))
        else:
            game.remove(matter)


@request("remove_note", "Note removed")
class RemoveNote(_Ending):
    for_players = True
    bookkeeping = True
    ends = "note"


@request("add_note", "Noted")
class AddNote(Action):
    for_players = True
    bookkeeping = True  # the recap already lists a note among the open things

    note: TypedNote

    def apply(self, game: Game) -> None:
        game.add(Matter(id=game.new_id(), kind="note", note=self.note))
