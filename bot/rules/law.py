"""Answering the law: fines, bribes and arrests."""

from bot.rules.checks import check, suffer
from bot.rules.credits import cr, read_credits
from bot.rules.crew import pick, still_open
from bot.rules.model import Id
from bot.rules.outlaw import gain_outlaw, reduce_outlaw
from bot.rules.purse import Billing
from bot.rules.refusal import Refusal
from bot.rules.tables import OUTLAW, table
from bot.rules.things import ARRESTS, Fine
from bot.rules.turn import Action, Turn


def _on_the_spot(turn: Turn, fine_id: str) -> Fine:
    fine = still_open(turn.crew.fines, fine_id)
    if not fine.pay_now:
        raise Refusal("That fine is a ticket by now, as `/log` shows. Pay it at an office with `/fine pay`.")
    return fine


class PayNow(Billing):
    title = "Fine paid"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        fine = _on_the_spot(turn, self.id)
        self.bill(turn, fine.amount)
        turn.remove(fine)
        reduce_outlaw(turn, 1)


class TakeTicket(Action):
    title = "Ticket taken"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        turn.put(_on_the_spot(turn, self.id).but(pay_now=False))
        turn.remark("ticket")


class PayAtOffice(Billing):
    title = "Fine paid"
    for_players = True
    id: Id | None = None  # from a button
    fine: str | None = None  # or as typed
    force: bool = False

    def apply(self, turn: Turn) -> None:
        fine = self._chosen(turn.crew.fines)
        # Billed before the check so that a crew that cannot pay rolls nothing. Outlaw falls only after it.
        self.bill(turn, fine.amount, force=self.force)
        turn.remove(fine)
        check(turn, "outlaw")
        reduce_outlaw(turn, 1)

    def _chosen(self, fines: tuple[Fine, ...]) -> Fine:
        if self.id:
            return still_open(fines, self.id)
        if not fines:
            raise Refusal("The crew has no fine to pay.")
        if self.fine is None:
            return fines[0]
        try:
            return pick(fines, self.fine, "fine")
        except Refusal:
            return pick(fines, cr(read_credits(self.fine)), "fine")


class PayBribe(Billing):
    title = "Bribe paid"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        bribe = still_open(turn.crew.waiting("bribe"), self.id)
        self.bill(turn, bribe.amount)
        turn.remove(bribe)


class RefuseBribe(Action):
    title = "Bribe refused"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        turn.remove(still_open(turn.crew.waiting("bribe"), self.id))
        rows = (*table(turn.crew, "outlaw"), *OUTLAW)  # in the crew's own words, if it still has such a row
        suffer(turn, "outlaw", next(row for row in rows if row.effect == "imprisonment"))


class Surrender(Action):
    title = "Surrendered"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        turn.remove(still_open(turn.crew.waiting("imprisonment", "execution"), self.id))
        turn.remark("surrendered")


class ResistArrest(Action):
    title = "Arrest resisted"
    for_players = True
    id: Id

    def apply(self, turn: Turn) -> None:
        turn.remove(still_open(turn.crew.waiting(*ARRESTS), self.id))
        turn.remark("resisted")
        gain_outlaw(turn, 1)
