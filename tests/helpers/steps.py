"""Requests that many tests make. A request with its dice, or a run of those, is as `Books.play` takes it."""

from bot.rules.actions import warden
from bot.rules.actions.checks import Check
from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import EditCharacter
from bot.service.requests import AddPlayers
from tests.helpers.without_discord import LEE

DEBT, OUTLAW = Check(track="debt"), Check(track="outlaw")
CRIME = AddOutlaw(amount=1)
UNTRACKED = SetHouseRules(changes={"track_credits": False})
LEE_JOINS = AddPlayers(users=(LEE,))
BRANN_IS_AWAY = EditCharacter(target="Brann", away=True)
A_LEAVE = StartLeave(port_class="S"), (FinishLeave(), 20)

# A Debt Check, with the die that draws that row
DIVIDEND, ANXIETY, ARMOR, LOCKDOWN, ITEMS, FINAL_NOTICE = ((DEBT, face) for face in (1, 3, 5, 7, 9, 16))


def under(kind, note=None):
    return warden.AddCondition(kind=kind, note=note)
