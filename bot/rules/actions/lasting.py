"""What stays on the console until someone ends it. None of it blocks anything."""

from dataclasses import replace
from typing import ClassVar

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Stale
from bot.rules.state.matters import MatterKind
from bot.rules.state.model import model
from bot.rules.state.things import Gear, Matter
from bot.rules.text import TypedNote


@model
class _Ending(Action):
    ends: ClassVar[MatterKind]

    def apply(self, game: Game) -> None:
        game.remove(game.target(game.crew.waiting(self.ends), self.ends))


@request("free", "Freed from custody")
class Free(_Ending):
    ends = "custody"


@request("settle_repossession", "Repossession settled")
class SettleRepossession(_Ending):
    ends = "repossession"


@request("lose_pursuers", "Lost the authorities")
class LosePursuers(_Ending):
    ends = "located"


@request("replace_gear", "Gear replaced")
class ReplaceGear(_Ending):
    for_players = True
    ends = "replacements"

    piece: Gear | None = None  # none for everything that its target lists

    def apply(self, game: Game) -> None:
        if self.piece is None:
            game.remove(game.target(game.crew.waiting(self.ends), self.ends))
            return
        broken = next((held for held in game.crew.waiting(self.ends) if self.piece in held.gear), None)
        if broken is None:
            raise Stale
        if rest := tuple(other for other in broken.gear if other != self.piece):
            game.put(replace(broken, gear=rest))
        else:
            game.remove(broken)


@request("remove_note", "Note removed")
class RemoveNote(_Ending):
    for_players = True
    bookkeeping = True
    ends = "note"


@request("add_note", "Noted")
class AddNote(Action):
    for_players = True
    bookkeeping = True  # while it stands, the recap lists it as open

    note: TypedNote

    def apply(self, game: Game) -> None:
        game.add(Matter(id=game.new_id(), kind="note", note=self.note))
