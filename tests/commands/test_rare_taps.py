"""Taps on messages that have outlived their crew, their release or their owner's place, and seldom used menus."""

from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import drafts
from bot.errors import Unavailable
from bot.taps import buttons, double_taps
from bot.views.message import Button, Checkbox, Form
from tests.commands.test_announcing_results import deny
from tests.helpers.table import Seen, labels_of, parts

pytestmark = pytest.mark.sqlite_only


async def old_button(table, custom_id):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return await table.env.bot.get_channel(table.channel.id).send(view=view)


def stored(table, seen):
    """The message as the simulated Discord keeps it."""
    return table.env.backend.get_message(table.channel.id, seen.message.id)


async def delete(table, **form):
    last_step = await table.submit(
        await table.say("crew delete", by=table.admin), table.admin, name="Tin Widow", **form
    )
    return last_step, await table.press(last_step, last_step.labels[0], by=table.admin)


def no_more_cards(monkeypatch):
    async def fail(*_):
        raise Unavailable("locked")

    monkeypatch.setattr(buttons, "card_data", fail)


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


async def test_a_crew_too_large_to_hand_over_is_deleted_only_by_a_button_that_says_so(table, monkeypatch):
    await table.open()
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 10, lambda *_: None))
    last_step = await table.submit(await table.say("crew delete", by=table.admin), table.admin, name="Tin Widow")
    assert "no copy of it" in last_step and last_step.labels == ["Delete with no copy"]


async def test_a_button_of_a_crew_that_has_gone_private_tells_an_outsider_nothing(table):
    await table.open()
    console = await table.do("crew status")
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    answer = await table.press(console, "Crew", by=table.stranger)
    assert answer.text == "That crew plays in a channel that you cannot see."


async def test_an_entry_that_a_restored_backup_lacks_is_said_to_be_gone(table):
    await table.open()
    crew_id = (await table.do("crew status")).controls[0]["custom_id"].split(":")[1]
    assert "no longer in the books" in await table.press(await old_button(table, f"entry:{crew_id}:9:1"), "Old")


async def test_a_page_is_shown_to_the_table_once_and_never_after_the_crew_has_gone_private(table):
    await table.open()
    await table.do("outlaw add", amount=1)
    first, second = await table.tap("Recap"), await table.tap("Recap")
    buttons = stored(table, first).components
    assert not (await table.press(first, "Show the table")).private
    stored(table, first).components = buttons  # as on a phone that has yet to redraw it
    assert "shown that page already" in await table.press(first, "Show the table")
    await table.say("crew edit", channel=table.private_channel("den", table.warden))
    assert "plays in private" in await table.press(second, "Show the table")


async def test_a_player_with_many_characters_picks_one_from_a_menu(table):
    await table.open()
    for name in ("Ada", "Brann", "Cole", "Dara", "Eze"):
        await table.do("character add", name=name, by=table.player)
    card = await table.choose(await table.tap("Me", by=table.player), "Dara", by=table.player)
    assert "**Dara**" in card and "Switch character" in card.labels


async def test_players_who_are_added_on_the_card_bring_the_wardens_card_back(table):
    await table.open()
    more = await table.tap("Warden", "More")
    added = Seen(await table.warden.select(more.message, [table.stranger]))
    assert "**Stranger** plays in the crew" in added and "Add Debt" in labels_of(added.source)


async def test_a_bot_cannot_be_picked_or_named_as_a_player(table):
    welcome = await table.do("crew register", by=table.admin, name="Tin Widow", warden=table.warden)
    robot = table.guild.add_member(table.env.create_user("Robot", bot=True))
    await table.refused("player add", "**Robot** is a bot", user=robot)
    refused = Seen(await table.warden.select(welcome.message, [robot]))
    assert refused.text == "**Robot** is a bot, and bots cannot play. Pick a person."


@pytest.mark.parametrize(
    ("who", "path", "words", "private"),
    [("warden", "Warden/Payday", "Payday", False), ("player", "Me/Away", "Done.", True)],
)
async def test_a_change_is_announced_even_if_its_card_cannot_be_drawn_again(
    table, monkeypatch, who, path, words, private
):
    await table.aboard()
    by, (opener, label) = getattr(table, who), path.split("/")
    card = await table.tap(opener, by=by)
    no_more_cards(monkeypatch)
    answer = await table.press(card, label, by=by)
    assert words in answer and answer.private == private and await table.entries() == 5


async def test_a_question_from_a_card_leaves_its_button_working(table):
    await table.aboard()
    await table.do("player add", user=table.stranger)
    card = await table.tap("Warden")
    await table.press(await table.press(card, "Payday"), "Roster only")
    assert not (await table.press(card, "Payday")).private and await table.entries() == 7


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


async def test_forms_are_drawn_to_suit_their_fields(table):
    def fields(seen):
        return {part["custom_id"]: part for part in parts(seen.modal) if "custom_id" in part}

    await table.aboard(debt=5)
    row, note = fields(await table.say("table edit", table="outlaw", roll=1)), fields(await table.tap("Crew", "Note"))
    leave, here = fields(await table.tap("Crew", "Shore Leave")), fields(await table.tap("Warden", "Who's here"))
    removal, share = fields(await table.tap("Warden", "More", "Remove")), fields(await table.tap("Warden", "Share out"))
    menu, radio = discord.ComponentType.select.value, discord.ComponentType.radio_group.value
    lists = share["from"], removal["fate"], leave["class"], row["effect"], here["here"]
    assert [(len(field["options"]), field["type"]) for field in lists] == [
        (1, menu), (2, radio), (5, radio), (6, menu), (2, menu),
    ]  # fmt: skip
    assert [(field["min_values"], field["max_values"]) for field in (row["effect"], here["here"])] == [(1, 1), (0, 2)]
    assert (note["note"]["style"], row["text"]["style"]) == (
        discord.TextStyle.short.value,
        discord.TextStyle.long.value,
    )


def test_only_the_newest_drafts_are_kept(monkeypatch):
    monkeypatch.setattr(drafts, "_MAX_KEPT", 2)
    kept = drafts.Drafts()
    buttons = [kept.attach(Button("Try again", "note:a"), {"note": [text]}) for text in "xyz"]
    assert [kept.detach(button.custom_id) for button in buttons] == [
        ("note:a", {}),
        ("note:a", {"note": ["y"]}),
        ("note:a", {"note": ["z"]}),
    ]


@pytest.mark.parametrize(("answer", "is_ticked"), [([], False), (["True"], True)])
def test_a_box_comes_back_as_it_was_left(answer, is_ticked):
    form = Form("Roll", [Checkbox("secret", "In secret", ticked=not is_ticked)])
    assert drafts.filled_in(form, {"secret": answer}).fields[0].ticked == is_ticked


@pytest.mark.parametrize(("apart", "is_dropped"), [(0.699, True), (-0.699, True), (0.75, False), (-0.75, False)])
def test_two_taps_are_one_gesture_by_discords_clock_in_either_order(apart, is_dropped):
    assert [tap(taps := double_taps.DoubleTaps(), 0), tap(taps, apart)] == [False, is_dropped]


def test_each_tap_is_forgotten_in_its_own_time(monkeypatch):
    now, taps = SimpleNamespace(seconds=100), double_taps.DoubleTaps()
    monkeypatch.setattr(double_taps, "time", SimpleNamespace(perf_counter=lambda: now.seconds))
    tap(taps, 0)
    now.seconds += 20
    tap(taps, 20)
    now.seconds += 10
    assert [tap(taps, 0), tap(taps, 20)] == [False, True], "both second halves were held up on the way"


@pytest.mark.parametrize(("kind", "is_dropped"), [("button", True), ("select", False)])
def test_a_page_is_turned_once_by_a_double_tap_but_a_quick_pick_from_a_menu_counts(kind, is_dropped):
    taps = double_taps.DoubleTaps()
    assert [tap(taps, 0, "log:a:2", kind) for _ in range(2)] == [False, is_dropped]


def tap(taps, made_at, custom_id="debt_check:a", kind="button"):
    interaction = SimpleNamespace(
        id=9,
        user=SimpleNamespace(id=1),
        message=SimpleNamespace(id=2),
        data={"custom_id": custom_id, "component_type": discord.ComponentType[kind].value},
        created_at=datetime.fromtimestamp(1000 + made_at, UTC),
    )
    return taps.is_a_second_half(interaction)


async def test_a_page_that_an_older_card_turns_to_comes_as_a_message_of_its_own(table):
    await table.open()
    card = await table.tap("Crew")
    (odds,) = (part for part in parts({"components": stored(table, card).components}) if part.get("label") == "Odds")
    odds["custom_id"] = f"log:{odds['custom_id'].split(':')[1]}:1"
    page = await table.press(card, "Odds")
    assert page.private and "**Log**" in page and "Borrow" in card.labels


async def test_a_public_menu_that_is_about_no_crew_is_answered_in_private(table, monkeypatch):
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Select(custom_id="rules:", options=[discord.SelectOption(label="Tables", value="0")]))
    view.stop()
    menu = await table.env.bot.get_channel(table.channel.id).send(view=view)
    page = Seen(await table.warden.select(menu, ["0"]))
    assert page.private and "Both tables" in page and page.source is None
    monkeypatch.setattr("bot.views.pages.MAX_TEXT", 1000)  # as if many rows had been rewritten at length
    rows = await table.choose(page, "Debt table")
    assert "Page 1 of" in rows and rows.message.id == page.message.id
