"""Who's here, and marking oneself away."""

import pytest

from tests.helpers.table import labels_of, text_of


async def test_stress_and_attendance_post_nothing_and_outlast_undo_and_redo(table):
    await table.aboard(debt=5)
    await table.do("debtcheck", dice="3")
    card, form = await table.tap("Me", by=table.player), await table.tap("Warden", "Who's here")
    posted = table.public()
    for label in ("Stress +1", "Stress +1", "Stress +1", "Stress \u22121"):
        await table.press(card, label, by=table.player)
    await table.submit(form, here=["Ada"])
    assert "Stress **5**" in text_of(card.message) and table.public() == posted
    assert "Anxiety" in await table.do("undo")
    assert (await table.each("stress"), await table.each("away")) == ([4, 2], [False, True])
    await table.press(card, "Away", by=table.player)
    await table.do("redo")
    assert (await table.each("stress"), await table.each("away")) == ([5, 3], [True, True])
    assert "Back" in labels_of(card.message)


async def test_attendance_is_asked_again_if_the_roster_has_changed(table):
    await table.aboard()
    form = await table.tap("Warden", "Who's here")
    await table.do("character add", name="Cole")
    assert "roster has changed" in await table.submit(form)
    assert await table.each("away") == [False] * 3


async def test_whos_here_is_refused_once_the_players_have_changed(table):
    await table.aboard()
    form = await table.tap("Warden", "Who's here")
    await table.do("player add", user=table.stranger)
    assert "players have changed since" in await table.submit(form, here=["Ada"])
    assert await table.each("away") == [False, False]


async def test_a_list_too_long_to_remember_is_refused_if_anyone_has_come_or_gone(table, monkeypatch):
    monkeypatch.setattr("bot.views.buttons.warden_forms._MAX_TICKS", 1)
    await table.aboard()
    await table.submit(await table.tap("Warden", "Who's here"), here=["Ada"])
    form = await table.tap("Warden", "Who's here")
    await table.tap("Me", "Away", by=table.player)
    assert "changed since" in await table.submit(form, here=["Brann"]) and await table.each("away") == [True, True]


@pytest.mark.parametrize(("ticked", "away"), [(["Ada", "Brann"], [True, False]), (["Ada"], [True, True])])
async def test_whos_here_leaves_a_newer_away_alone(table, ticked, away):
    await table.aboard()
    form = await table.tap("Warden", "Who's here")
    await table.tap("Me", "Away", by=table.player)
    await table.submit(form, here=ticked)
    assert await table.each("away") == away


async def test_a_crowd_of_absentees_takes_one_line_and_only_the_wardens_card_lists_them_all(table):
    await table.open(debt=9)
    names = [f"C{number:02}" for number in range(12)]
    for name in names:
        await table.do("character add", name=name)
    await table.tap("Warden", "Who's here", {"here": names[-2:]})
    assert "**C00, C01, C02 and 7 more are away, and are left out.**" in await table.do("debtcheck", dice="3")
    assert "**C00, C01, C02 and 7 more** · away" in await table.tap()
    card = await table.tap("Warden")
    assert all(name in card for name in names[:-2])
