"""Changes that overlap, and the same one made twice."""

import asyncio
import signal

from tests.wire.crew import ADMIN, Wire, posted
from tests.wire.payloads import snowflake


async def test_overlapping_changes_all_count_in_every_server(wire):
    tables = [wire, *[await Wire(wire.discord, server=n).open() for n in (1, 2, 3)]]
    await asyncio.gather(*(table.say("debt reduce", amount=1) for table in tables for _ in range(15)))
    assert [await table.debt() for table in tables] == [5] * 4


async def test_a_button_pressed_by_many_at_once_acts_once(wire):
    await wire.say("credits add", amount="10k")
    fine = await wire.say("outlawcheck", dice="2 4")
    presses = await asyncio.gather(*(wire.discord.click(ADMIN, fine, "Pay now") for _ in range(8)))
    crew = (await wire.export())["crew"]
    assert (sum(not press.private for press in presses), crew["purse"], crew["outlaw"]) == (1, 8000, 7)


async def test_a_redelivered_interaction_acts_once_even_after_a_restart(wire):
    same = snowflake()
    copies = [asyncio.create_task(wire.say("debt reduce", amount=1, interaction_id=same)) for _ in range(2)]
    await asyncio.wait(copies, return_when=asyncio.FIRST_COMPLETED)
    await wire.bot.stop()
    await wire.bot.start()
    copies.append(asyncio.create_task(wire.say("debt reduce", amount=1, interaction_id=same)))
    await asyncio.sleep(0)
    await wire.say("outlaw add", amount=1)  # queued behind the copy
    assert (await wire.debt(), sum(copy.done() for copy in copies)) == (19, 1)
    for copy in copies:
        copy.cancel()


async def test_a_double_tap_on_a_cards_last_step_acts_once_even_after_a_restart(wire):
    await wire.say("debt set", value=0)
    await wire.say("character add", name="Ada")
    console = await wire.say("crew status")
    card = await wire.discord.click(ADMIN, console, "Warden")
    form = await wire.discord.click(ADMIN, card, "Add Outlaw")
    await wire.bot.stop(signal.SIGKILL)
    await wire.bot.start()
    await asyncio.gather(*(wire.discord.click(ADMIN, card, "Payday") for _ in range(3)))
    await asyncio.gather(*(wire.discord.submit(ADMIN, form, amount="1") for _ in range(3)))
    assert sorted(entry["title"] for entry in (await wire.export())["log"][3:]) == ["Outlaw added", "Payday"]


async def test_a_question_is_answered_once_whichever_buttons_are_pressed(wire):
    await wire.say("job add", title="Heist", worth=4)
    question = await wire.say("job pay")
    await asyncio.gather(*(wire.discord.click(ADMIN, question, label) for label in ("Heist", "Another job") * 2))
    assert "already been" in (await wire.discord.click(ADMIN, question, "Another job")).text
    assert [entry["title"] for entry in (await wire.export())["log"]].count("Job done") == 1


async def test_a_double_tap_on_show_the_table_posts_once(wire):
    await wire.say("outlaw add", amount=1, reason="arson")
    recap = await wire.discord.click(ADMIN, await wire.say("crew status"), "Recap")
    await asyncio.gather(*(wire.discord.click(ADMIN, recap, "Show the table") for _ in range(2)))
    assert len(posted(wire, "Shown by")) == 1
