"""What becomes of a message after it has been tapped, or after its buttons have been answered another way."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.views import recap
from tests.commands.test_pinned_console import board, edits
from tests.commands.test_rare_taps import old_button, stored
from tests.helpers.table import Seen, text_of

pytestmark = pytest.mark.sqlite_only

WEEK = 7 * 86400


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


async def test_with_two_crews_a_page_is_asked_for_once_and_typing_reaches_the_crew_that_was_named(table):
    await table.open()
    await table.open("Gannet")
    question = await table.say("log")
    buttons = stored(table, question).components
    assert not (await table.press(question, "Gannet")).private
    stored(table, question).components = buttons  # as on a phone that has yet to redraw it
    assert "already been answered" in await table.press(question, "Gannet")

    await table.do("job add", title="Tow", worth=1, crew="Gannet")
    assert len(await table.suggestions("job drop", "job", crew="Gannet")) == 1
    refused = await table.submit(await table.say("table edit", table="debt", roll=3, crew="Gannet"), text=" ")
    assert "For Gannet" in await table.press(refused, "Try again")


async def test_a_private_welcome_stays_when_players_are_added_and_its_crews_buttons_go_at_home(table):
    den = table.private_channel("den", table.warden, table.admin)
    may_view = discord.Permissions(view_channel=True).value
    table.env.backend.get_channel(den.id).overwrites.append(
        Overwrite(table.env.bot.user.id, OverwriteType.MEMBER, may_view)
    )
    welcome = await table.say("crew register", by=table.admin, name="Tin Widow", channel=den)
    await table.admin.select(welcome.message, [table.player])
    assert welcome.private and "Crew registered" in text_of(welcome.message)

    fine = await table.do("fine add", by=table.admin, where=den, amount="5")
    await table.do("fine pay", by=table.admin, where=den)
    assert fine.answers == []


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


async def test_a_boards_menu_is_redrawn_at_once_even_if_the_pick_changed_nothing(table, monkeypatch):
    monkeypatch.setattr(table.env.bot.boards, "gap", 600)
    await table.open(debt=15)
    await table.do("contractor hire", name="Bo", salary="1", loyalty=30)
    await table.do("debtcheck", dice="15")
    await table.say("crew board")
    await table.do("outlaw add", amount=1)
    assert edits(table, board(table)) == 1
    (menu,) = (
        part for row in board(table).components for part in getattr(row, "children", ()) if hasattr(part, "options")
    )
    assert Seen(await table.stranger.select(board(table), [menu.options[0].value], custom_id=menu.custom_id)).private
    assert edits(table, board(table)) == 2
    await table.do("outlaw add", amount=1)
    assert edits(table, board(table)) == 2, "an ordinary change waits its turn again"


async def test_an_older_releases_button_works_without_a_guard_and_a_form_for_what_has_gone_does_not_open(table):
    await table.aboard(credits="100", debt=5)
    job = await table.do("job add", title="Tow", worth=2)
    verb, crew_id, job_id, *guard = job.controls[0]["custom_id"].split(":")
    await table.press(await old_button(table, f"{verb}:{crew_id}:{job_id}"), "Old")
    assert any(guard) and (await table.crew())["debt"] == 3

    me = await table.tap("Me", by=table.player)
    await table.tap("Warden", "More", "Remove", {"character": "Ada", "fate": "Left"})
    assert not (await table.press(me, "Give", by=table.player)).modal


async def test_an_earlier_recap_opens_at_its_first_page(table, monkeypatch):
    monkeypatch.setattr(recap, "_ROWS_ON_A_SCREEN", 1)
    await table.open()
    for _ in range(2):
        table.services.clock.now += WEEK
        for number in range(4):
            await table.do("outlaw add", amount=1, reason=f"crime {number}")
    assert "Page 1 of" in await table.tap("Recap", "Earlier")


async def test_a_menu_in_a_private_thread_is_redrawn_by_its_tap_and_lists_only_those_who_are_left(table):
    await table.open(debt=15)
    for name in ("Bo", "Cy"):
        await table.do("contractor hire", name=name, salary="1", loyalty=30)
    parent = table.env.bot.get_channel(table.channel.id)
    thread = await parent.create_thread(name="aside", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(table.warden.id))
    await table.env.settle()
    payroll = await table.do("debtcheck", dice="10", where=table.channel.threads[0])
    assert (await table.choose(payroll, "Bo")).source, "the bot may never have been added to the thread"
    await table.do("contractor dismiss", name="Bo")
    assert [option["label"] for menu in payroll.controls for option in menu.get("options", [])] == ["Cy"]
