"""Debt and Outlaw Checks: one d20, and on a failure that same die is the table row."""

from bot.rules.crew import still_open
from bot.rules.events import Checked, Drawn
from bot.rules.model import Edge, Id, Track
from bot.rules.refusal import Refusal
from bot.rules.tables import Row, row_at
from bot.rules.text import Note
from bot.rules.things import STOPS, Matter, MatterKind
from bot.rules.turn import Action, Turn

_CALLS: dict[Track, MatterKind] = {"debt": "debt_call", "outlaw": "outlaw_call"}


def check_name(track: Track) -> str:
    return f"{track.title()} Check"


def check(turn: Turn, track: Track, edge: Edge | None = None, *, called: bool = False) -> None:
    if track == "outlaw":
        _clear_the_stop(turn, allowed=called or turn.actor.warden)
        lapse_fines(turn)
    turn.need_room()
    score = turn.crew.score(track)
    faces = tuple(turn.dice.roll(20) for _ in range(2 if edge else 1))
    turn.tell(checked := Checked(track=track, score=score, faces=faces, kept=_keep(faces, score, edge), edge=edge))
    if checked.passed:
        return
    row = row_at(turn.crew, track, checked.kept)
    suffer(turn, track, row)
    while row.rolls_again:
        face = turn.dice.roll(20)
        row = row_at(turn.crew, track, face)
        suffer(turn, track, row, rerolled=face)


def _keep(faces: tuple[int, ...], score: int, edge: Edge | None) -> int:
    if edge == "advantage":
        return max(faces) if max(faces) > score else min(faces)
    return max((face for face in faces if face <= score), default=min(faces))


def suffer(turn: Turn, track: Track, row: Row, rerolled: int | None = None) -> None:
    turn.tell(Drawn(track=track, name=row.name, text=row.text, effect=row.effect, rerolled=rerolled))
    for effect in row.ruling.effects if row.ruling else ():
        effect(turn, row.name)


def _clear_the_stop(turn: Turn, *, allowed: bool) -> None:
    for stop in turn.crew.waiting(*STOPS):
        if not allowed:
            raise Refusal(
                "The law is still waiting for an answer (**{}**). Answer it from `/crew status`. "
                "Until then only the Warden can call another Outlaw Check.",
                stop.label,
            )
        turn.remove(stop)


def lapse_fines(turn: Turn) -> None:
    """The moment to pay on the spot has passed."""
    for fine in turn.crew.fines:
        if fine.pay_now:
            turn.put(fine.but(pay_now=False))


class Check(Action):
    title = "Check"
    for_players = True
    track: Track
    edge: Edge | None = None

    def apply(self, turn: Turn) -> None:
        # A player who types the command instead of pressing Roll has answered the call all the same.
        calls = [] if turn.actor.warden else turn.crew.waiting(_CALLS[self.track])[:1]
        for call in calls:
            turn.remove(call)
        turn.title = check_name(self.track)
        check(turn, self.track, self.edge, called=bool(calls))


class CallCheck(Action):
    title = "Check called"
    track: Track
    reason: Note | None = None

    def apply(self, turn: Turn) -> None:
        turn.title = f"{check_name(self.track)} called"
        turn.add(Matter(id=turn.new_id(), kind=_CALLS[self.track], note=self.reason))
        turn.remark("called")


class AnswerCall(Action):
    title = "Check"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        call = still_open(turn.crew.waiting(*_CALLS.values()), self.id)
        track: Track = "debt" if call.kind == "debt_call" else "outlaw"
        turn.title = check_name(track)
        turn.remove(call)
        check(turn, track, called=True)
