import asyncio

import pytest

from bot.delivery import stale_buttons
from bot.service.use_cases import posted
from tests.helpers.table import EDIT, channel_requests, labels_of, text_of


@pytest.mark.parametrize(("status", "is_tried_again"), [(500, True), (403, False)])
async def test_an_answered_button_that_could_not_be_removed_goes_later_if_that_can_help(table, status, is_tried_again):
    await table.open()
    first, second = [await table.do("fine add", amount=amount) for amount in ("5", "6")]
    table.env.inject_error(*EDIT, status=status)
    await table.do("fine pay", fine="5")
    assert "Pay at office" in first.labels
    await table.do("fine pay", fine="6")
    assert (first.answers == [], second.answers) == (is_tried_again, [])


async def test_only_the_newest_messages_are_watched(table, monkeypatch):
    monkeypatch.setattr(stale_buttons, "_MAX_WATCHED", 2)
    await table.open()
    fines = [await table.do("fine add", amount=amount) for amount in "567"]
    for amount in "765":
        await table.do("fine pay", fine=amount)
    assert [bool(fine.answers) for fine in fines] == [True, False, False]
    await table.press(fines[0], "Pay at office")
    assert fines[0].answers == [], "a tap still takes it off"


async def test_a_message_is_edited_only_when_one_of_its_own_buttons_goes(table):
    await table.open(outlaw=8)
    other = await table.do("job add", title="Heist", worth=1)
    await table.do("job add", title="Raid", worth=1)
    await table.do("outlawcheck", dice="1 1")
    console = await table.do("crew status")
    await table.do("job drop", job="Raid")
    assert (
        channel_requests(table, "PATCH") == 2
        and other.answers == ["Job done (Warden)"]
        and "Raid" not in text_of(console.message)
    )
    await table.do("shoreleave start", **{"class": "S"})
    assert channel_requests(table, "PATCH") == 4 and "Pay at office" in labels_of(console.message)


async def test_a_button_that_was_answered_while_its_message_was_on_the_way_goes_too(table, monkeypatch):
    remember = posted.remember_message

    async def late(services, message):
        await asyncio.sleep(600)
        await remember(services, message)

    await table.open()
    monkeypatch.setattr(posted, "remember_message", late)
    fine = await table.do("fine add", amount="5")
    await table.do("fine pay")
    assert fine.answers == ["Pay at office"]
    await table.env.advance_time(600)
    assert fine.answers == []


async def test_buttons_go_however_their_thing_is_answered_and_a_ticket_can_be_paid(table):
    await table.open(outlaw=8)
    job, fine = await table.do("job add", title="Heist", worth=4), await table.do("outlawcheck", dice="3 7")
    status = await table.do("crew status")
    await table.restart()
    await table.do("job drop", job="Heist")
    assert job.answers == [] and "Heist" not in text_of(status.message)
    ticket = await table.press(fine, "Take ticket")
    assert (fine.answers, ticket.answers) == ([], ["Pay at office"])


async def test_answered_buttons_go_and_undo_brings_them_back(table):
    await table.open(outlaw=20)
    arrest = await table.do("outlawcheck", dice="11")
    assert arrest.answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    await table.press(arrest, "Surrender", by=table.player)
    assert arrest.labels == ["Console"]
    assert (await table.do("undo")).answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    assert (await table.do("outlawcheck", dice="20")).answers == ["Resist arrest", "Escaped (Warden)"]


async def test_a_results_own_button_still_goes_after_a_restart(table):
    await table.open(debt=12)
    await table.do("condition add", kind="frozen")
    corrected = await table.do("debt set", value=10)
    await table.restart()
    await table.do("debt add", amount=1, dice="20")
    assert "Count as reduced (Warden)" not in labels_of(corrected.message)


async def test_a_results_own_button_goes_with_an_undo_and_returns_with_the_redo(table):
    await table.aboard()
    await table.do("reward add", kind="cargo")
    used = await table.do("reward use", reward="cargo")
    await table.do("undo")
    assert "Payday (Warden)" not in labels_of(used.message)
    redone = await table.do("redo")
    assert "Payday (Warden)" in redone.labels
    await table.do("undo", entry=await table.entries() - 2)
    assert "Payday (Warden)" not in labels_of(redone.message)
    await table.press(await table.do("undo"), "Payday")
    assert all(await table.each("credits"))


async def test_an_offer_lapses_after_a_restart_and_a_console_keeps_up_in_another_channel(table):
    await table.open(debt=9)
    await table.do("condition add", kind="frozen")
    corrected = await table.do("debt set", value=3)
    await table.restart()
    assert corrected.answers == ["Count as reduced (Warden)"]
    await table.do("debt set", value=5)
    assert corrected.answers == []

    await table.do("job add", title="Tow", worth=1)
    console = await table.do("crew status", where=table.guild.create_text_channel("lobby"))
    await table.do("job add", title="Raid", worth=1)
    for job in ("Tow", "Raid"):
        assert job in text_of(console.message)
        await table.do("job drop", job=job)
        assert job not in text_of(console.message)
