import pytest

from tests.helpers.table import old_button

pytestmark = pytest.mark.sqlite_only


async def test_an_entry_that_a_restored_backup_lacks_is_said_to_be_gone(table):
    await table.open()
    crew_id = (await table.do("crew status")).controls[0]["custom_id"].split(":")[1]
    assert "no longer in the books" in await table.press(await old_button(table, f"entry:{crew_id}:9:1"), "Old")
