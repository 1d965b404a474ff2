import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.helpers.table import Seen, board, edits, parts, stored_message, text_of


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


async def test_a_page_that_an_older_card_turns_to_comes_as_a_message_of_its_own(table):
    await table.open()
    card = await table.tap("Crew")
    (odds,) = (
        part for part in parts({"components": stored_message(table, card).components}) if part.get("label") == "Odds"
    )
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


async def test_a_menu_is_redrawn_so_that_the_same_option_can_be_picked_again(table):
    await table.open(debt=15)
    await table.do("contractor hire", name="Bo", salary="1", loyalty=30)
    for seen, label in ((await table.do("debtcheck", dice="15"), "Bo"), (await table.do("log"), "#1")):
        await table.choose(seen, label)
        assert any(r.method == "PATCH" and r.path.endswith(str(seen.message.id)) for r in table.env.http_requests)
    assert (await table.choose(await table.tap("Crew", "Log"), "#1")).source
