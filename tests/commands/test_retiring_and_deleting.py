"""`/crew retire`, `/crew restore` and `/crew delete`."""

from sqlalchemy import update

from bot.store.database import Write
from bot.store.schema import crews
from tests.helpers.table import everything_stored


async def test_a_retired_crew_is_read_only_and_can_still_be_found(table):
    await table.open(outlaw=10)
    bribe = await table.do("outlawcheck", dice="6 1")
    await table.do("crew retire")
    assert "retired" in await table.press(bribe, "Refuse")
    await table.refused("undo", "retired")
    assert (await table.do("crew status")).labels == ["Crew", "Recap"]
    assert "**Tin Widow** (retired)" in await table.do("crew list")
    assert await table.suggestions("log", "crew") == {"Tin Widow (retired)": "Tin Widow"}
    await table.do("crew restore")
    assert not (await table.press(bribe, "Refuse")).private


async def test_deleting_takes_the_name_and_waits_until_the_file_is_saved(table):
    await table.open(debt=12)
    await table.say("crew board")
    form = await table.say("crew delete", by=table.admin)
    assert form.modal["title"] == "Delete Tin Widow"
    assert "nothing was deleted" in await table.submit(form, by=table.admin, name="Tin")
    before = await table.file()
    handed = await table.submit(await table.say("crew delete", by=table.admin), by=table.admin, name="tin widow")
    assert handed.private and await handed.message.attachments[0].read() == before == await table.file()
    await table.restart()
    announced = await table.press(handed, "I have saved it", by=table.admin)
    assert not announced.private and "Crew deleted" in announced and handed.message.attachments
    assert table.channel.pinned_messages() == []
    assert not [word for word in ("Widow", "Warden", "Player") if word in await everything_stored(table)]


async def test_a_crew_that_changed_after_its_file_was_made_is_not_deleted(table):
    await table.open(debt=12)
    handed = await table.submit(await table.say("crew delete", by=table.admin), by=table.admin, name="Tin Widow")
    await table.do("debt reduce", amount=1)
    assert "has changed" in await table.press(handed, "I have saved it", by=table.admin)
    assert (await table.crew())["debt"] == 11


async def test_an_unreadable_crew_spoils_no_other_and_can_be_handed_over_and_deleted(table, caplog):
    await table.open(debt=12)
    await table.do("crew register", by=table.admin, name="Broken")
    await table.services.db.commit(
        Write(update(crews).where(crews.c.name == "Broken").values(document='{"format":2,"cr'))
    )
    assert "Debt 12" in await table.do("crew status", by=table.player)
    assert "damaged" in await table.say("crew status", crew="Broken")
    handed = await table.submit(
        await table.say("crew delete", by=table.admin, crew="Broken"), by=table.admin, name="Broken"
    )
    assert (await handed.message.attachments[0].read()).startswith(b'{"format":2,"cr\n')
    await table.press(handed, "I have saved it", by=table.admin)
    assert "Broken" not in await table.do("crew list")
    caplog.clear()


async def test_a_crew_whose_export_was_not_delivered_is_not_deleted(table, caplog):
    await table.open()
    form = await table.say("crew delete", by=table.admin)
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.admin.submit_modal(form.result, {"name": "Tin Widow"})
    assert "Tin Widow" in await table.do("crew list")
    assert not [message for message in table.channel.history() if message.attachments]
    caplog.clear()
