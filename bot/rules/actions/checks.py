"""Debt and Outlaw Checks: one d20, and on a failure that same die is the table row."""

from dataclasses import replace

from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById
from bot.rules.engine.request import request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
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
    """Roll a d20, which passes if it is above the crew's score. On a failure, apply the row that it lands on.

    With an `edge`, two are rolled and one is kept. An Outlaw Check, passed or not, also turns the fines that could be
    paid on the spot into tickets.
    """
    if track == "outlaw":  # the crew has moved on from its last brush with the law
        turn_fines_into_tickets(game)
        game.crew = replace(game.crew, resisted=None)  # it can no longer be captured for resisting an arrest
    game.need_room_for_open_things()  # the row may open one more
    score = game.dice.number_to_beat(game.crew.score(track))  # in a replay, this is the score of the first time
    number_of_dice = 2 if edge else 1
    faces = tuple(game.dice.roll(20) for _ in range(number_of_dice))
    kept = _face_to_keep(faces, score, edge)
    passed = kept > score
    letter = game.next_letter(f"{track}_passed", PASSED[track]) if passed else None
    game.emit(Checked(track=track, score=score, faces=faces, kept=kept, edge=edge, letter=letter))
    if passed:
        return
    row = row_at(game.crew, track, kept)
    apply_row(game, track, row)
    while row.rolls_again:
        face = game.dice.roll(20)
        row = row_at(game.crew, track, face)
        apply_row(game, track, row, rerolled=face)


def _face_to_keep(faces: tuple[int, ...], score: int, edge: Edge | None) -> int:
    """Return the best face with advantage, and otherwise the worst. Of two failures, the lower row is the milder."""
    passes = [face for face in faces if face > score]
    failures = [face for face in faces if face <= score]
    if edge == "advantage":
        return max(passes) if passes else min(failures)
    return max(failures) if failures else min(passes)


def apply_row(game: Game, track: Track, row: Row, rerolled: int | None = None) -> None:
    """Send the crew the row's letter, and carry out its effect."""
    letter = row.letters[0]
    if row.key and len(row.letters) > 1:
        letter = game.next_letter(row.key, row.letters)
    signed = _signature(game.crew, track)
    game.emit(Drawn(track=track, name=row.name, text=letter, effect=row.key, rerolled=rerolled, signed=signed))
    if row.effect:
        for step in row.effect.steps:
            step(game, row.name)


def _signature(crew: Crew, track: Track) -> str | None:
    """Return who signs a row's letter: the creditor on the Debt table, and nobody on the Outlaw table."""
    if track != "debt":
        return None
    if crew.open_matters("consolidation"):
        return None  # the debt has been sold, and the buyer has no name yet
    return crew.creditor


def need_no_stop(game: Game, advice: str) -> None:
    """Refuse while a bribe or an arrest is unanswered."""
    stops = game.crew.open_matters(*STOPS)
    if stops:
        raise Refusal("The law is still waiting for an answer (**{}**).", stops[0].label, advice=advice)


def supersede_stops(game: Game) -> None:
    """End any bribe or arrest unanswered, because something else has taken its place."""
    for stop in game.crew.open_matters(*STOPS):
        game.remove(stop)
        game.emit(Superseded(thing=stop))


def turn_fines_into_tickets(game: Game) -> None:
    """Turn every fine that could be paid on the spot into a ticket, because the crew has moved on."""
    for fine in game.crew.fines:
        if fine.pay_now:
            game.put(replace(fine, pay_now=False))


@request("check", "{check}")
class Check(Action):
    """Roll a check. If the Warden has called for such a check, this answers the target call, or else the oldest."""

    for_players = True

    track: Track
    edge: Edge | None = None
    again: bool = False  # the player has confirmed that it is a second check
    # For a check that was rolled in secret, the calls that were open then. Revealing it answers no later call.
    calls: tuple[Id, ...] | None = None

    def apply(self, game: Game) -> None:
        calls = game.crew.open_matters(CALLS[self.track])
        if self.calls is not None:
            calls = [call for call in calls if call.id in self.calls]
        if self.target:
            game.remove(game.target(calls, "called check"))
        elif calls:
            game.remove(calls[0])
        if self.track == "outlaw":
            # A new check replaces an unanswered bribe or arrest, so a player must not roll one just to get out of it.
            if game.actor.player and not calls:
                need_no_stop(game, "Answer it on the console. Until then only the Warden can call another check.")
            supersede_stops(game)
        roll_check(game, self.track, self.edge)


@request("call_check", "{check} called")
class CallCheck(Action):
    """The Warden calls for a check, which stays open until a player rolls it."""

    track: Track
    reason: Note | None = None

    def apply(self, game: Game) -> None:
        game.add(Matter(id=game.new_id(), kind=CALLS[self.track], note=self.reason))
        game.remark("called")


@request("answer_call", "Called check")
class AnswerCall(Action):
    """Roll the check that the target calls for. The entry is logged as that `Check`."""

    for_players = True

    def apply(self, game: Game) -> None:
        call = game.target(game.crew.open_matters(*CALLS.values()), "called check")
        track: Track = "debt" if call.kind == CALLS["debt"] else "outlaw"
        check = Check(track=track, target=ById(id=call.id))
        game.log_as(check)
        check.apply(game)
