"""The campaign that the demo opens on: three evenings, played through the service with the clock set back."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, Hire
from bot.rules.actions.debt import AddDebt, Borrow
from bot.rules.actions.jobs import AddJob, PayJob
from bot.rules.actions.law import TakeTicket
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import WriteLetter
from bot.rules.engine.game import Action
from bot.service.context import DiscordUser, RequestContext, Services
from bot.service.requests import AddPlayers, AssignCharacter, Register
from bot.service.use_cases import play, players, registry

BEHEST_FACE = 8  # the row that the last evening ends on, so that the Warden has a job to name

_WEEK = 7 * 24 * 60 * 60  # seconds
_SCENE = 15 * 60
_CREDITOR = "Halcyon Mutual"
_CHARACTERS = (AddCharacter(name="Vasquez", stress=7), AddCharacter(name="Okoro", stress=4))


class _Scene(NamedTuple):
    action: Action
    dice: tuple[int, ...] = ()
    reason: str | None = None


_ICE = AddJob(
    title="Haul ice",
    worth=2,
    brief="Tow nine hundred tons of comet to the reservoir at Ulvsund. The seller asks that you keep it in the shade, "
    "and that you do not shine a light into it.",
)
_LETTER = WriteLetter(
    letter="We were glad to hear that you enjoyed your holiday.\nWe have not had one since you joined us.",
    sender=_CREDITOR,
)
_EVENINGS = (
    (
        _Scene(AddDebt(amount=2), (17,), "A second-hand jump drive"),
        _Scene(Hire(name="Pike", salary=1500, loyalty=35)),
        _Scene(AddJob(title="Tow the Good Intent", worth=2)),
        _Scene(Check(track="debt"), (3,), "Three weeks adrift"),
        _Scene(PayJob(target="Tow the Good Intent"), (4, 2)),
    ),
    (
        _Scene(Borrow(loan="repair"), (7,), "Hull breach"),
        _Scene(AddOutlaw(amount=2), reason="Left without paying the dock"),
        _Scene(AddJob(title="Survey the Kessock Rift", worth=1)),
        _Scene(DismissContractor(target="Pike", fate="died"), reason="Went back for the sample"),
        _Scene(PayJob(target="Survey the Kessock Rift"), (1, 2)),
        _Scene(AddDebt(amount=1), (19,), "Medbay supplies"),
    ),
    (
        _Scene(StartLeave(port_class="B", port="Orsk Landing")),
        _Scene(FinishLeave(), (15,)),
        _Scene(_LETTER),
        _Scene(AddOutlaw(amount=2), reason="A bar fight, with a laser cutter"),
        _Scene(Check(track="outlaw"), (2, 3), "Customs inspection"),
        _Scene(TakeTicket()),
        _Scene(_ICE),
    ),
)


async def play_the_past(warden: RequestContext, two_players: Sequence[DiscordUser]) -> None:
    """Registers the crew and plays its evenings, the last of them a week ago."""
    interaction_ids = itertools.count(1)

    def next_request() -> RequestContext:
        return replace(warden, interaction_id=next(interaction_ids))

    with _at(warden.services, evening=0, scene=0):
        as_an_admin = replace(next_request(), user=replace(warden.user, admin=True))
        await registry.register(as_an_admin, Register(name="Tin Widow", debt=10, creditor=_CREDITOR))
        await players.add_players(next_request(), AddPlayers(users=tuple(two_players)))
        for character, player in zip(_CHARACTERS, two_players, strict=True):
            await players.assign_character(next_request(), AssignCharacter(sheet=character, player=player))
        await play.act(next_request(), AddCharacter(name="Juno"))

    for evening, scenes in enumerate(_EVENINGS):
        for number, scene in enumerate(scenes):
            with _at(warden.services, evening=evening, scene=number):
                await play.act(replace(next_request(), entered=scene.dice, reason=scene.reason), scene.action)


@contextmanager
def at_the_last_evenings_end(services: Services) -> Iterator[None]:
    with _at(services, evening=len(_EVENINGS) - 1, scene=len(_EVENINGS[-1])):
        yield


@contextmanager
def _at(services: Services, *, evening: int, scene: int) -> Iterator[None]:
    """Sets the bot's clock back to that scene for the length of the block."""
    real_clock = services.clock
    weeks_ago = len(_EVENINGS) - evening
    then = real_clock() - weeks_ago * _WEEK + scene * _SCENE
    services.clock = lambda: then
    try:
        yield
    finally:
        services.clock = real_clock
