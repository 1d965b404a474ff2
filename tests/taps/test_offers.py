import pytest

from tests.helpers.table import WEEK, text_of

pytestmark = pytest.mark.sqlite_only


async def test_a_lapsed_question_is_replaced_but_a_secret_roll_and_a_file_stay(table):
    await table.open(debt=18)
    question = await table.say("debt add", amount=5)
    secret = await table.say("debtcheck", secret=True, dice="12")
    handed = await table.submit(await table.say("crew delete", by=table.admin), table.admin, name="Tin Widow")
    table.services.clock.now += WEEK + 1

    await table.press(question, "Add 2")
    assert "has expired" in text_of(question.message) and question.labels == []
    for seen, by in ((secret, table.warden), (handed, table.admin)):
        assert "has expired" in await table.press(seen, seen.labels[0], by=by)
        assert text_of(seen.message) == seen.text and seen.labels == []
