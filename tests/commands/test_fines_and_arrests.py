"""Answering the law."""

import pytest

from tests.helpers.table import labels_of

pytestmark = pytest.mark.sqlite_only


async def resist(table, face):
    return await table.press(await table.do("outlawcheck", dice=face), "Resist arrest", by=table.player)


async def custody(table):
    return [matter["sentence"] for matter in (await table.crew())["matters"] if matter["kind"] == "custody"]


@pytest.mark.parametrize(
    ("face", "sentence", "told"),
    [("11", "prison", "bound for prison"), ("16", "execution", "to await"), ("20", "execution", "to await")],
)
async def test_a_crew_that_resists_can_be_captured(table, face, sentence, told):
    await table.open(outlaw=20)
    table.will_roll(1, 1)  # resisting at Outlaw 20 brings a check of its own, which leaves Captured standing
    result = await resist(table, face)
    await table.do("debtcheck")
    captured = await table.press(result, "Captured (Warden)")
    assert f"in custody, and {'a prison colony' if sentence == 'prison' else 'execution'} awaits" in captured
    assert "cooperation" not in captured and await custody(table) == [sentence]
    assert "Captured (Warden)" not in labels_of(result.message)
    assert f"was captured, {told}" in await table.tap("Recap")
    assert "Captured (Warden)" in (await table.do("undo")).labels and await custody(table) == []


async def test_capture_lapses_at_the_next_outlaw_check_and_is_for_one_arrest(table):
    await table.open(outlaw=12)
    first = await resist(table, "11")
    number = await table.entries()
    assert "Captured" not in await table.tap() and not [
        label for label in (await table.tap()).labels if "Captured" in label
    ]
    from_the_log = await table.choose(await table.say("log"), f"#{number}")
    await table.do("outlawcheck", dice="20")
    assert "Captured (Warden)" not in labels_of(first.message)
    undone = await table.do("undo")
    assert "can still be captured" in undone and "Captured (Warden)" in undone.labels
    assert "Captured (Warden)" not in (await table.do("redo")).labels
    await resist(table, "11")
    assert "Captured (Warden)" not in (await table.choose(await table.say("log"), f"#{number}")).labels
    assert "another Outlaw Check" in await table.press(from_the_log, "Captured")
    assert await custody(table) == []


async def test_undoing_the_resistance_leaves_nobody_to_capture(table):
    await table.open(outlaw=12)
    await resist(table, "11")
    assert "captured" not in await table.do("undo")


async def test_capture_never_lightens_a_sentence_and_holds_up_a_take_back(table):
    await table.open(outlaw=16)
    await table.press(await table.do("outlawcheck", dice="16"), "Surrender", by=table.player)
    result = await resist(table, "11")
    resisted = await table.entries()
    assert "execution awaits" in await table.press(result, "Captured")
    assert await custody(table) == ["execution"]
    await table.refused("undo", "(Captured) depends on it", entry=resisted)


async def test_undoing_a_ticket_lets_the_fine_be_paid_on_the_spot_again(table):
    await table.open(outlaw=4)
    await table.press(await table.do("outlawcheck", dice="2 3"), "Take ticket")
    assert "can be paid on the spot again" in await table.do("undo")
