"""Debt and Outlaw Checks: one d20, and on a failure that same die is the table row."""

from dataclasses import replace

from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal
from bot.rules.state.events import Checked, Drawn, Superseded
from bot.rules.state.matters import CALLS, STOPS
from bot.rules.state.model import Edge, Id, Track
from bot.rules.state.things import Matter
from bot.rules.tables.letters import PASSED
from bot.rules.tables.rows import Row, row_at
from bot.rules.text import Note


def check_name(track: Track) -> str:
    return f"{track.title()} Check"


def roll_check(game: Game, track: Track, edge: Edge | None = None) -> None:
    if track == "outlaw":
        lapse_fines(game)
    game.need_room()
    score = game.dice.against(game.crew.score(track))
    faces = tuple(game.dice.roll(20) for _ in range(2 if edge else 1))
    kept = _keep(faces, score, edge)
    letter = game.next_letter(f"{track}_passed", PASSED[track]) if kept > score else None
    game.tell(Checked(track=track, score=score, faces=faces, kept=kept, edge=edge, letter=letter))
    if kept > score:
        return
    row = row_at(game.crew, track, kept)
    suffer(game, track, row)
    while row.rolls_again:
        face = game.dice.roll(20)
        row = row_at(game.crew, track, face)
        suffer(game, track, row, rerolled=face)


def _keep(faces: tuple[int, ...], score: int, edge: Edge | None) -> int:
    passes = [face for face in faces if face > score]
    failures = [face for face in faces if face <= score]
    if edge == "advantage":
        return max(passes) if passes else min(failures)
    return max(failures) if failures else min(passes)


def suffer(game: Game, track: Track, row: Row, rerolled: int | None = None) -> None:
    text = game.next_letter(row.key, row.letters) if row.key and len(row.letters) > 1 else row.letters[0]
    has_sold_the_debt = game.crew.waiting("consolidation")  # and the buyer has no name yet
    signed = game.crew.creditor if track == "debt" and not has_sold_the_debt else None
    game.tell(Drawn(track=track, name=row.name, text=text, effect=row.key, rerolled=rerolled, signed=signed))
    if row.effect:
        for step in row.effect.steps:
            step(game, row.name)


def need_no_stop(game: Game, advice: str) -> None:
    for stop in game.crew.waiting(*STOPS):
        raise Refusal("The law is still waiting for an answer (**{}**).", stop.label, advice=advice)


def lapse_fines(game: Game) -> None:
    """The moment to pay on the spot has passed."""
    for fine in game.crew.fines:
        if fine.pay_now:
            game.put(replace(fine, pay_now=False))


@request("check", "{check}")
class Check(Action):
    """It answers a called check of its kind: the target, or else the oldest."""

    for_players = True

    track: Track
    edge: Edge | None = None
    again: bool = False  # the player has confirmed that it is a second check
    calls: tuple[Id, ...] | None = None  # for one rolled in secret, the calls that were open then. It answers no other

    def apply(self, game: Game) -> None:
        calls = [call for call in game.crew.waiting(CALLS[self.track]) if self.calls is None or call.id in self.calls]
        if self.target:
            game.remove(game.target(calls, "called check"))
        elif calls:
            game.remove(calls[0])
        if self.track == "outlaw":
            if game.actor.player and not calls:
                need_no_stop(game, "Answer it on the console. Until then only the Warden can call another check.")
            for stop in game.crew.waiting(*STOPS):
                game.remove(stop)
                game.tell(Superseded(thing=stop))
        roll_check(game, self.track, self.edge)


@request("call_check", "{check} called")
class CallCheck(Action):
    track: Track
    reason: Note | None = None

    def apply(self, game: Game) -> None:
        game.add(Matter(id=game.new_id(), kind=CALLS[self.track], note=self.reason))
        game.remark("called")


@request("answer_call", "Called check")
class AnswerCall(Action):
    """It is made, and logged, as the check that its target calls for."""

    for_players = True

    def apply(self, game: Game) -> None:
        call = game.target(game.crew.waiting(*CALLS.values()), "called check")
        check = Check(track="debt" if call.kind == CALLS["debt"] else "outlaw", target=ById(id=call.id))
        game.log_as(check)
        check.apply(game)
