from dataclasses import replace

import pytest

from bot.records import Home, PostedMessage
from bot.rules.actions.creditor import EditCrew
from bot.rules.refusal import Refusal
from bot.service.access import Level
from bot.service.permissions import latest_access
from bot.service.requests import Rearrange, Register, Restore, Retire
from bot.service.use_cases import posted, servers
from tests.helpers.steps import CRIME
from tests.helpers.without_discord import KIM, LEE, SAM, Everywhere, asked_in, labels_offered, typed_in

ROLE = 9
LEE_BY_ROLE = replace(LEE, role_ids=(ROLE,))


async def test_a_move_warns_only_when_it_makes_a_private_crew_public(books):
    await books.open()
    channels = Everywhere("some", public=[3, 4])
    lines = []
    for channel_id in (2, 3, 4):
        move = Rearrange(edit=EditCrew(), home=Home(channel_id))
        lines.append(len((await books.do(move, crew_name="Tin Widow", channels=channels)).lines))
    assert lines == [1, 2, 1]


async def test_after_a_move_no_message_in_the_old_channel_is_kept_current(books):
    await books.open()
    crew_id = (await books.record()).id
    for channel_id in (1, 2):
        await posted.remember_message(books.services, PostedMessage(crew_id, channel_id, 100 + channel_id, ()))
    await books.do(Rearrange(edit=EditCrew(), home=Home(2)))
    assert [message.channel_id for message in await posted.posted_messages(books.services, crew_id)] == [2]


async def test_a_retired_crew_is_offered_for_restoring_and_for_nothing_else(books):
    await books.open(KIM, warden=SAM)
    await books.do(Retire())
    await books.do(Register(name="Gannet", warden=SAM))
    assert labels_offered(await asked_in(books, 2, CRIME, by=SAM)) == ["Gannet"]
    assert labels_offered(await asked_in(books, 2, Restore(), by=SAM)) == ["Tin Widow"]
    with pytest.raises(Refusal, match="none elsewhere that you may do that for"):
        await typed_in(books, 2, Restore(), by=KIM)


async def test_a_retired_crew_keeps_its_name_and_can_only_be_read(books):
    await books.open()
    assert "already has a crew called **Tin Widow**" in await books.refused(Register(name="Tin Widow"))
    assert await books.refused(Restore()) == "**Tin Widow** is not retired, so there is nothing to restore."

    await books.do(Retire())
    assert "already has a retired crew called **Tin Widow**" in await books.refused(Register(name="Tin Widow"))
    assert "is retired and read-only" in await books.refused(CRIME)
    assert (await latest_access(books.ctx())).record.retired
    with pytest.raises(Refusal, match="is retired and read-only"):
        await latest_access(books.ctx(), Level.PLAYER)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"role_id": 8, "clear_role": True}, "not both"),
        ({"role_id": 9}, "would change nothing"),
        ({"home": Home(1)}, "would change nothing"),
    ],
)
async def test_an_edit_of_the_crew_that_cannot_be_meant_is_refused(books, edit, cause):
    await books.open(role_id=9)
    assert cause in await books.refused(Rearrange(edit=EditCrew(), **edit))


async def test_a_first_role_takes_nobody_off_the_list(books):
    await books.open(SAM)
    assert (await books.do(Rearrange(edit=EditCrew(), role_id=9))).lines == [
        "The crew has a new role. Everyone who holds it plays."
    ]


async def test_someone_who_registers_a_crew_and_names_themselves_is_its_warden_once(books):
    await servers.set_warden_role(books.ctx(), ROLE)
    await books.do(Register(name="Tin Widow", warden=LEE_BY_ROLE), by=LEE_BY_ROLE)
    assert (await books.opened(1)).lines.count("**Lee** runs the table.") == 1
    assert ((await books.crew()).debt, (await books.crew()).outlaw) == (0, 0)
