"""Every command and every tap, against a stranger, a player, the Warden and an admin."""

import discord
import pytest
from discord import app_commands

from bot.rules.engine.game import Action
from bot.service.access import Level
from bot.service.catalog import REQUESTS
from bot.store.schema import crews
from bot.taps.router import HANDLERS
from bot.views.buttons.cards import CARDS
from bot.views.buttons.catalog import BUTTONS
from tests.helpers.permissions import COMMANDS, OTHER_TAPS, TAPS, WARDEN
from tests.helpers.table import Seen

pytestmark = pytest.mark.sqlite_only

ROLES = ("stranger", "player", "warden", "admin")
DENIALS = ("You are not in **", "Only the Warden", "Only a server admin")

# A form or a question checks again when it is answered, by this.
ACTIONS_FOR_PLAYERS = {
    "add_character", "add_note", "borrow", "check", "edit_character", "finish_leave", "give_credits", "loyalty_save",
    "loyalty_saves", "pay_at_office", "pay_bribe", "pay_now", "pay_salary", "refuse_bribe", "remove_note",
    "replace_gear", "resist_arrest", "set_away", "spend_credits", "start_leave", "step_stress", "surrender",
    "take_outlaw", "take_ticket", "use_reward", "answer_call", "set_sheet_away", "add_credits", "set_credits",
}  # fmt: skip


async def check_each_role(table, least, attempt):
    for rank, role in enumerate(ROLES):
        before = await table.export() if rank < least else None
        seen = await attempt(getattr(table, role))
        assert any(denial in seen for denial in DENIALS) == (rank < least), f"{role}: {seen}"
        if rank < least:
            assert seen.private and await table.export() == before


async def test_nothing_is_missing_from_the_tables(table):
    typed = {one.qualified_name for one in table.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)}
    assert typed == set(COMMANDS)
    assert set(HANDLERS) == {tap.partition(":")[0] for tap in TAPS} | OTHER_TAPS
    assert {
        key for key, kind in REQUESTS.items() if issubclass(kind, Action) and kind.for_players
    } == ACTIONS_FOR_PLAYERS


def test_a_button_is_on_the_card_of_those_who_may_press_it_and_says_whose_it_is():
    for tap, least in TAPS.items():
        if spec := BUTTONS.get(tap.partition(":")[0]):
            declared = max(spec.needs, CARDS[spec.card].needs) if spec.card else spec.needs
            assert (declared is Level.WARDEN) == (least == WARDEN), tap


async def test_a_players_cards_show_none_of_the_wardens_buttons(table):
    await table.aboard(debt=5)
    await table.do("debtcheck", dice="1")  # for a voucher
    paths = ["Me"], ["Crew"], ["Crew", "Borrow"], ["Crew", "Take Outlaw"]
    shown = {
        one["custom_id"].partition(":")[0]
        for path in paths
        for one in (await table.tap(*path, by=table.player)).controls
    }
    assert "voucher" in shown
    assert not shown & {tap.partition(":")[0] for tap, least in TAPS.items() if least == WARDEN} & set(BUTTONS)


@pytest.mark.parametrize("command", COMMANDS)
async def test_command(table, command):
    await table.aboard(debt=5, outlaw=5)
    least, options = COMMANDS[command]
    options = {name: table.second if name == "user" else value for name, value in options.items()}
    if command == "setup":  # Discord hides it from all but admins, unless a server overrides that
        table.env.bot.tree.get_command("setup").default_permissions = None
        await table.env.bot.tree.sync()
    await check_each_role(table, least, lambda who: table.say(command, by=who, **options))


@pytest.mark.parametrize("tap", TAPS)
async def test_tap(table, tap):
    await table.aboard(debt=5, outlaw=5)
    (crew_id,) = await table.services.db.scalars(crews.select())
    verb, *arguments = tap.replace("ADA", (await table.each("id"))[0]).split(":")
    custom_id = ":".join([verb, crew_id, *arguments])

    async def attempt(who):
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Tap", custom_id=custom_id))
        view.stop()
        message = await table.env.bot.get_channel(table.channel.id).send(view=view)
        return Seen(await who.click(message, custom_id=custom_id))

    await check_each_role(table, TAPS[tap], attempt)


async def test_the_menu_that_adds_players(table):
    registered = await table.do("crew register", by=table.admin, name="Tin Widow", warden=table.warden)
    await table.do("player add", user=table.player)

    async def attempt(who):
        return Seen(await who.select(registered.message, [table.member("New")]))

    await check_each_role(table, WARDEN, attempt)


async def test_a_form_and_a_question_are_checked_again_when_they_are_answered(table):
    await table.open(debt=19)
    row, debt = await table.say("table edit", table="debt", roll=1), await table.tap("Warden", "Add Outlaw")
    question = await table.refused("debt add", "never passes 20", amount=5)
    await table.do("player add", by=table.admin, user=table.warden, warden=False)
    before = await table.export()
    for seen in (
        await table.submit(row, name="Mine"),
        await table.submit(debt, amount="1"),
        await table.press(question, "Add 1"),
    ):
        assert "Only the Warden" in seen
    assert await table.export() == before


async def test_a_private_question_is_for_whoever_was_asked(table):
    await table.open(debt=19)
    (button,) = (await table.refused("debt add", "never passes 20", amount=5)).controls
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Copy", custom_id=button["custom_id"]))
    view.stop()
    copy = await table.env.bot.get_channel(table.channel.id).send(view=view)
    await table.do("outlaw add", by=table.admin, amount=1)
    for who in (table.admin, table.stranger):
        assert "whoever was asked" in await table.press(copy, "Copy", by=who)
    assert (await table.crew())["debt"] == 19


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("debtcheck", {"secret": True}),
        ("debtcheck", {"dice": "20"}),
        ("shoreleave start", {"class": "B", "force": True}),
        ("undo", {"entry": 3}),
        ("character edit", {"name": "Brann", "credits": "+5"}),
        ("credits add", {"amount": "5", "character": "Brann"}),
        ("credits set", {"amount": "5", "character": "Brann"}),
        ("character edit", {"name": "Brann", "away": True}),
        ("credits spend", {"amount": "5", "character": "Brann"}),
    ],
)
async def test_options_that_are_the_wardens(table, command, options):
    await table.aboard(debt=5)
    await check_each_role(table, WARDEN, lambda who: table.say(command, by=who, **options))
