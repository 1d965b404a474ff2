import pytest

from tests.helpers.table import stored_message

pytestmark = pytest.mark.sqlite_only


async def test_a_page_is_shown_to_the_table_once_and_never_after_the_crew_has_gone_private(table):
    await table.open()
    await table.do("outlaw add", amount=1)
    first, second = await table.tap("Recap"), await table.tap("Recap")
    buttons = stored_message(table, first).components
    assert not (await table.press(first, "Show the table")).private
    stored_message(table, first).components = buttons  # as on a phone that has yet to redraw it
    assert "shown that page already" in await table.press(first, "Show the table")
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    assert "plays in private" in await table.press(second, "Show the table")
