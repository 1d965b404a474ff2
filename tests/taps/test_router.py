import pytest

from tests.helpers.table import deny, old_button

pytestmark = pytest.mark.sqlite_only


async def delete(table, **form):
    last_step = await table.submit(
        await table.say("crew delete", by=table.admin), table.admin, name="Tin Widow", **form
    )
    return last_step, await table.press(last_step, last_step.labels[0], by=table.admin)


async def test_a_button_from_another_release_says_where_fresh_ones_are(table):
    assert "does not know that button" in await table.press(await old_button(table, "warp:abc"), "Old")


@pytest.mark.parametrize("bot_sees_the_channel", [True, False])
async def test_a_button_of_a_deleted_crew_says_so_and_leaves_its_message_alone(table, bot_sees_the_channel):
    await table.open()
    await table.do("fine add", amount="5")
    log = await table.do("log")
    _, deleted = await delete(table, reason="The campaign is over")
    assert "*The campaign is over*\nIts books are gone." in deleted
    deny(table, view_channel=not bot_sees_the_channel)
    answer = await table.choose(log, "#3")
    assert answer.private and "no longer in this server" in answer and answer.source is None


async def test_a_button_of_a_crew_that_has_gone_private_tells_an_outsider_nothing(table):
    await table.open()
    console = await table.do("crew status")
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    answer = await table.press(console, "Crew", by=table.stranger)
    assert answer.text == "That crew plays in a channel that you cannot see."
