"""Taps on messages that have outlived their crew, their release or their owner's place, and seldom used menus."""

from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import drafts
from bot.errors import Unavailable
from bot.taps import buttons, double_taps
from bot.views.message import Button, Checkbox, Form
from tests.commands.test_delivery import deny
from tests.helpers.table import Seen, labels_of, parts


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


async def old_button(t, custom_id):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    view.stop()
    return await t.env.bot.get_channel(t.channel.id).send(view=view)


def stored(t, seen):
    """The message as the simulated Discord keeps it."""
    return t.env.backend.get_message(t.channel.id, seen.message.id)


async def delete(t, **form):
    last_step = await t.submit(await t.say("crew delete", by=t.admin), t.admin, name="Tin Widow", **form)
    return last_step, await t.press(last_step, last_step.labels[0], by=t.admin)


def no_more_cards(monkeypatch):
    async def fail(*_):
        raise Unavailable("locked")

    monkeypatch.setattr(buttons, "card_data", fail)


async def test_a_button_from_another_release_says_where_fresh_ones_are(t):
    assert "does not know that button" in await t.press(await old_button(t, "warp:abc"), "Old")


@pytest.mark.parametrize("bot_sees_the_channel", [True, False])
async def test_a_button_of_a_deleted_crew_says_so_and_leaves_its_message_alone(t, bot_sees_the_channel):
    await t.open()
    await t.do("fine add", amount="5")
    log = await t.do("log")
    _, deleted = await delete(t, reason="The campaign is over")
    assert "*The campaign is over*\nIts books are gone." in deleted
    deny(t, view_channel=not bot_sees_the_channel)
    answer = await t.choose(log, "#3")
    assert answer.private and "no longer in this server" in answer and answer.source is None


async def test_a_crew_too_large_to_hand_over_is_deleted_only_by_a_button_that_says_so(t, monkeypatch):
    await t.open()
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: 10, lambda *_: None))
    last_step = await t.submit(await t.say("crew delete", by=t.admin), t.admin, name="Tin Widow")
    assert "no copy of it" in last_step and last_step.labels == ["Delete with no copy"]


async def test_a_button_of_a_crew_that_has_gone_private_tells_an_outsider_nothing(t):
    await t.open()
    console = await t.do("crew status")
    await t.say("crew edit", channel=t.private_channel("den", t.warden))
    answer = await t.press(console, "Crew", by=t.stranger)
    assert answer.text == "That crew plays in a channel that you cannot see."


async def test_an_entry_that_a_restored_backup_lacks_is_said_to_be_gone(t):
    await t.open()
    crew_id = (await t.do("crew status")).controls[0]["custom_id"].split(":")[1]
    assert "no longer in the books" in await t.press(await old_button(t, f"entry:{crew_id}:9:1"), "Old")


async def test_a_page_is_shown_to_the_table_once_and_never_after_the_crew_has_gone_private(t):
    await t.open()
    await t.do("outlaw add", amount=1)
    first, second = await t.tap("Recap"), await t.tap("Recap")
    buttons = stored(t, first).components
    assert not (await t.press(first, "Show the table")).private
    stored(t, first).components = buttons  # as on a phone that has yet to redraw it
    assert "shown that page already" in await t.press(first, "Show the table")
    await t.say("crew edit", channel=t.private_channel("den", t.warden))
    assert "plays in private" in await t.press(second, "Show the table")


async def test_a_player_with_many_characters_picks_one_from_a_menu(t):
    await t.open()
    for name in ("Ada", "Brann", "Cole", "Dara", "Eze"):
        await t.do("character add", name=name, by=t.player)
    card = await t.choose(await t.tap("Me", by=t.player), "Dara", by=t.player)
    assert "**Dara**" in card and "Switch character" in card.labels


async def test_players_who_are_added_on_the_card_bring_the_wardens_card_back(t):
    await t.open()
    more = await t.tap("Warden", "More")
    added = Seen(await t.warden.select(more.message, [t.stranger]))
    assert "**Stranger** plays in the crew" in added and "Add Debt" in labels_of(added.source)


async def test_a_bot_cannot_be_picked_or_named_as_a_player(t):
    welcome = await t.do("crew register", by=t.admin, name="Tin Widow", warden=t.warden)
    robot = t.guild.add_member(t.env.create_user("Robot", bot=True))
    await t.refused("player add", "**Robot** is a bot", user=robot)
    refused = Seen(await t.warden.select(welcome.message, [robot]))
    assert refused.text == "**Robot** is a bot, and bots cannot play. Pick a person."


@pytest.mark.parametrize(
    ("who", "path", "words", "private"),
    [("warden", "Warden/Payday", "Payday", False), ("player", "Me/Away", "Done.", True)],
)
async def test_a_change_is_announced_even_if_its_card_cannot_be_drawn_again(t, monkeypatch, who, path, words, private):
    await t.aboard()
    by, (opener, label) = getattr(t, who), path.split("/")
    card = await t.tap(opener, by=by)
    no_more_cards(monkeypatch)
    answer = await t.press(card, label, by=by)
    assert words in answer and answer.private == private and await t.entries() == 5


async def test_a_question_from_a_card_leaves_its_button_working(t):
    await t.aboard()
    await t.do("player add", user=t.stranger)
    card = await t.tap("Warden")
    await t.press(await t.press(card, "Payday"), "Roster only")
    assert not (await t.press(card, "Payday")).private and await t.entries() == 7


async def test_whos_here_is_refused_once_the_players_have_changed(t):
    await t.aboard()
    form = await t.tap("Warden", "Who's here")
    await t.do("player add", user=t.stranger)
    assert "players have changed since" in await t.submit(form, here=["Ada"])
    assert await t.each("away") == [False, False]


async def test_a_list_too_long_to_remember_is_refused_if_anyone_has_come_or_gone(t, monkeypatch):
    monkeypatch.setattr("bot.views.buttons.warden_forms._MAX_TICKS", 1)
    await t.aboard()
    await t.submit(await t.tap("Warden", "Who's here"), here=["Ada"])
    form = await t.tap("Warden", "Who's here")
    await t.tap("Me", "Away", by=t.player)
    assert "changed since" in await t.submit(form, here=["Brann"]) and await t.each("away") == [True, True]


async def test_forms_are_drawn_to_suit_their_fields(t):
    def fields(seen):
        return {part["custom_id"]: part for part in parts(seen.modal) if "custom_id" in part}

    await t.aboard(debt=5)
    row, note = fields(await t.say("table edit", table="outlaw", roll=1)), fields(await t.tap("Crew", "Note"))
    leave, here = fields(await t.tap("Crew", "Shore Leave")), fields(await t.tap("Warden", "Who's here"))
    removal, share = fields(await t.tap("Warden", "More", "Remove")), fields(await t.tap("Warden", "Share out"))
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


async def test_a_page_that_an_older_card_turns_to_comes_as_a_message_of_its_own(t):
    await t.open()
    card = await t.tap("Crew")
    (odds,) = (part for part in parts({"components": stored(t, card).components}) if part.get("label") == "Odds")
    odds["custom_id"] = f"log:{odds['custom_id'].split(':')[1]}:1"
    page = await t.press(card, "Odds")
    assert page.private and "**Log**" in page and "Borrow" in card.labels


async def test_a_public_menu_that_is_about_no_crew_is_answered_in_private(t, monkeypatch):
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Select(custom_id="rules:", options=[discord.SelectOption(label="Tables", value="0")]))
    view.stop()
    menu = await t.env.bot.get_channel(t.channel.id).send(view=view)
    page = Seen(await t.warden.select(menu, ["0"]))
    assert page.private and "Both tables" in page and page.source is None
    monkeypatch.setattr("bot.views.pages.MAX_TEXT", 1000)  # as if many rows had been rewritten at length
    table = await t.choose(page, "Debt table")
    assert "Page 1 of" in table and table.message.id == page.message.id
