"""What becomes of a message after it has been tapped, or after its buttons have been answered another way."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.views import recap
from tests.commands.test_board import board, edits
from tests.commands.test_rare_taps import old_button, stored
from tests.helpers.table import Seen, text_of

WEEK = 7 * 86400


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


async def test_a_lapsed_question_is_replaced_but_a_secret_roll_and_a_file_stay(t):
    await t.open(debt=18)
    question = await t.say("debt add", amount=5)
    secret = await t.say("debtcheck", secret=True, dice="12")
    handed = await t.submit(await t.say("crew delete", by=t.admin), t.admin, name="Tin Widow")
    t.services.clock.now += WEEK + 1

    await t.press(question, "Add 2")
    assert "has expired" in text_of(question.message) and question.labels == []
    for seen, by in ((secret, t.warden), (handed, t.admin)):
        assert "has expired" in await t.press(seen, seen.labels[0], by=by)
        assert text_of(seen.message) == seen.text and seen.labels == []


async def test_with_two_crews_a_page_is_asked_for_once_and_typing_reaches_the_crew_that_was_named(t):
    await t.open()
    await t.open("Gannet")
    question = await t.say("log")
    buttons = stored(t, question).components
    assert not (await t.press(question, "Gannet")).private
    stored(t, question).components = buttons  # as on a phone that has yet to redraw it
    assert "already been answered" in await t.press(question, "Gannet")

    await t.do("job add", title="Tow", worth=1, crew="Gannet")
    assert len(await t.suggestions("job drop", "job", crew="Gannet")) == 1
    refused = await t.submit(await t.say("table edit", table="debt", roll=3, crew="Gannet"), text=" ")
    assert "For Gannet" in await t.press(refused, "Try again")


async def test_a_private_welcome_stays_when_players_are_added_and_its_crews_buttons_go_at_home(t):
    den = t.private_channel("den", t.warden, t.admin)
    may_view = discord.Permissions(view_channel=True).value
    t.env.backend.get_channel(den.id).overwrites.append(Overwrite(t.env.bot.user.id, OverwriteType.MEMBER, may_view))
    welcome = await t.say("crew register", by=t.admin, name="Tin Widow", channel=den)
    await t.admin.select(welcome.message, [t.player])
    assert welcome.private and "Crew registered" in text_of(welcome.message)

    fine = await t.do("fine add", by=t.admin, where=den, amount="5")
    await t.do("fine pay", by=t.admin, where=den)
    assert fine.answers == []


async def test_an_offer_lapses_after_a_restart_and_a_console_keeps_up_in_another_channel(t):
    await t.open(debt=9)
    await t.do("condition add", kind="frozen")
    corrected = await t.do("debt set", value=3)
    await t.restart()
    assert corrected.answers == ["Count as reduced (Warden)"]
    await t.do("debt set", value=5)
    assert corrected.answers == []

    await t.do("job add", title="Tow", worth=1)
    console = await t.do("crew status", where=t.guild.create_text_channel("lobby"))
    await t.do("job add", title="Raid", worth=1)
    for job in ("Tow", "Raid"):
        assert job in text_of(console.message)
        await t.do("job drop", job=job)
        assert job not in text_of(console.message)


async def test_a_boards_menu_is_redrawn_at_once_even_if_the_pick_changed_nothing(t, monkeypatch):
    monkeypatch.setattr(t.env.bot.boards, "gap", 600)
    await t.open(debt=15)
    await t.do("contractor hire", name="Bo", salary="1", loyalty=30)
    await t.do("debtcheck", dice="15")
    await t.say("crew board")
    await t.do("outlaw add", amount=1)
    assert edits(t, board(t)) == 1
    (menu,) = (part for row in board(t).components for part in getattr(row, "children", ()) if hasattr(part, "options"))
    assert Seen(await t.stranger.select(board(t), [menu.options[0].value], custom_id=menu.custom_id)).private
    assert edits(t, board(t)) == 2
    await t.do("outlaw add", amount=1)
    assert edits(t, board(t)) == 2, "an ordinary change waits its turn again"


async def test_an_older_releases_button_works_without_a_guard_and_a_form_for_what_has_gone_does_not_open(t):
    await t.aboard(credits="100", debt=5)
    job = await t.do("job add", title="Tow", worth=2)
    verb, crew_id, job_id, *guard = job.controls[0]["custom_id"].split(":")
    await t.press(await old_button(t, f"{verb}:{crew_id}:{job_id}"), "Old")
    assert any(guard) and (await t.crew())["debt"] == 3

    me = await t.tap("Me", by=t.player)
    await t.tap("Warden", "More", "Remove", {"character": "Ada", "fate": "Left"})
    assert not (await t.press(me, "Give", by=t.player)).modal


async def test_an_earlier_recap_opens_at_its_first_page(t, monkeypatch):
    monkeypatch.setattr(recap, "_ROWS_ON_A_SCREEN", 1)
    await t.open()
    for _ in range(2):
        t.services.clock.now += WEEK
        for number in range(4):
            await t.do("outlaw add", amount=1, reason=f"crime {number}")
    assert "Page 1 of" in await t.tap("Recap", "Earlier")


async def test_a_menu_in_a_private_thread_is_redrawn_by_its_tap_and_lists_only_those_who_are_left(t):
    await t.open(debt=15)
    for name in ("Bo", "Cy"):
        await t.do("contractor hire", name=name, salary="1", loyalty=30)
    parent = t.env.bot.get_channel(t.channel.id)
    thread = await parent.create_thread(name="aside", type=discord.ChannelType.private_thread)
    await thread.add_user(discord.Object(t.warden.id))
    await t.env.settle()
    payroll = await t.do("debtcheck", dice="10", where=t.channel.threads[0])
    assert (await t.choose(payroll, "Bo")).source, "the bot may never have been added to the thread"
    await t.do("contractor dismiss", name="Bo")
    assert [option["label"] for menu in payroll.controls for option in menu.get("options", [])] == ["Cy"]
