"""What a refusal says, and the apology for a bug."""

import pytest

from bot.rules.actions.debt import ReduceDebt


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("debt set", {"value": 9}),
        ("outlaw set", {"value": 0}),
        ("credits set", {"amount": "0"}),
        ("character edit", {"name": "Ada", "stress": 2}),
        ("job edit", {"job": "Tow", "worth": 1}),
        ("crew edit", {"name": "Tin Widow"}),
        ("houserules", {"leave_cost": 1}),
        ("table reset", {"table": "debt"}),
    ],
)
async def test_an_edit_that_changes_nothing_is_refused_and_keeps_redo(table, command, options):
    await table.aboard(debt=9)
    await table.do("job add", title="Tow", worth=1)
    await table.do("outlaw add", amount=2)
    await table.do("undo")
    await table.refused(command, "would change nothing", **options)
    await table.do("redo")


async def test_a_row_saved_as_it_was_and_a_player_named_again_change_nothing(table):
    await table.aboard()
    assert "would change nothing" in await table.submit(await table.say("table edit", table="debt", roll=3))
    await table.refused("character edit", "would change nothing", name="Ada", player=table.player)


async def test_refusals_use_the_names_of_options(table):
    await table.open()
    await table.refused("houserules", "**stress\\_floors** must be at most 20", stress_floors="2 3 4 5 66")
    await table.refused("job add", "**title** cannot be blank", title="\u2063", worth=1)
    nameless = "crew.json", b'{"debt": 12}'
    await table.refused("crew import", "no **name**", by=table.admin, file=nameless)
    assert "`warden`" not in await table.refused("crew import", "Only a server admin", by=table.stranger, file=nameless)


async def test_a_bug_gets_a_private_apology_whose_reference_is_in_the_log(table, monkeypatch, caplog):
    await table.open(debt=5)
    monkeypatch.setattr(ReduceDebt, "apply", lambda *_: 1 / 0)
    apology = await table.refused("debt reduce", "something broke", amount=1)
    assert apology.text.split("`")[-2] in caplog.text and "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_refusals_say_who_can_let_you_in(table):
    await table.open(debt=5)
    for command in ("debtcheck", "crew export", "undo"):
        refusal = await table.refused(command, "You are not in", by=table.stranger)
        assert "**Warden**" in refusal and "**Add players**" in refusal
    await table.refused("debt reduce", "Only the Warden", by=table.player, amount=1)
    await table.refused("player add", "Only the Warden", by=table.player, user=table.player, warden=True)
    await table.refused("player remove", "Only the Warden", by=table.player, user=table.warden)
