"""The campaign that the demo opens on: three evenings, played through the service with the clock set back."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire
from bot.rules.actions.debt import AddDebt, Borrow
from bot.rules.actions.jobs import AddJob, PayJob
from bot.rules.actions.law import TakeTicket
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import AddCharacter
from bot.rules.engine.game import Action
from bot.service.context import DiscordUser, RequestContext
from bot.service.requests import AddPlayers, AssignCharacter, Register
from bot.service.use_cases import play, players, registry

_WEEK, _SCENE = 7 * 86400, 15 * 60


class _Scene(NamedTuple):
    action: Action
    dice: tuple[int, ...] = ()
    reason: str | None = None


_EVENINGS = (
    (
        _Scene(AddDebt(amount=2), (17,), "A second-hand jump drive"),
        _Scene(Hire(name="Pike", salary=1500, loyalty=35)),
        _Scene(AddJob(title="Tow the Meridian", worth=2)),
        _Scene(Check(track="debt"), (3,), "Three weeks adrift"),
        _Scene(PayJob(target="Tow the Meridian"), (4, 2)),
    ),
    (
        _Scene(Borrow(loan="repair"), (7,), "Hull breach"),
        _Scene(AddOutlaw(amount=2), reason="Left without paying the dock"),
        _Scene(AddJob(title="Survey Ypsilon", worth=1)),
        _Scene(PayJob(target="Survey Ypsilon"), (1, 2)),
        _Scene(AddDebt(amount=1), (19,), "Medbay supplies"),
    ),
    (
        _Scene(StartLeave(port_class="B", port="Prospero")),
        _Scene(FinishLeave(), (11,)),
        _Scene(AddOutlaw(amount=2), reason="A bar fight, with a laser cutter"),
        _Scene(Check(track="outlaw"), (2, 3), "Customs inspection"),
        _Scene(TakeTicket()),
        _Scene(AddJob(title="Haul ice", worth=2)),
    ),
)


async def seed(warden: RequestContext, one: DiscordUser, two: DiscordUser) -> None:
    services, now = warden.services, warden.services.clock
    contexts: Iterator[RequestContext] = (replace(warden, interaction_id=number) for number in itertools.count(1))
    start = now() - len(_EVENINGS) * _WEEK
    services.clock = lambda: start
    admin = replace(next(contexts), user=replace(warden.user, admin=True))
    await registry.register(admin, Register(name="Tin Widow", debt=10, creditor="Halcyon Mutual"))
    await players.add_players(next(contexts), AddPlayers(users=(one, two)))
    for name, stress, player in (("Vasquez", 7, one), ("Okoro", 4, two)):
        await players.assign_character(
            next(contexts), AssignCharacter(sheet=AddCharacter(name=name, stress=stress), player=player)
        )
    await play.act(next(contexts), AddCharacter(name="Juno"))
    for week, evening in enumerate(_EVENINGS):
        for number, scene in enumerate(evening):
            at = start + week * _WEEK + number * _SCENE
            services.clock = partial(float, at)
            await play.act(replace(next(contexts), entered=scene.dice, reason=scene.reason), scene.action)
    services.clock = now
