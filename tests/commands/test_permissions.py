"""Every command and every tap, against a stranger, a player, the Warden and an admin."""

import discord
import pytest
from discord import app_commands

from bot.decks.suggestions import all_suggestions
from bot.rules.engine.game import Action
from bot.service.access import Level
from bot.service.catalog import REQUESTS
from bot.store.schema import crews
from bot.taps.router import HANDLERS
from bot.views.buttons.cards import CARDS
from bot.views.buttons.catalog import BUTTONS
from bot.views.buttons.suggested import Shown
from tests.helpers.table import Seen

pytestmark = pytest.mark.sqlite_only

ROLES = ("stranger", "player", "warden", "admin")
DENIALS = ("You are not in **", "Only the Warden", "Only a server admin")
ANYONE, PLAYER, WARDEN, ADMIN = range(4)

# The least that someone must be, and options that get as far as that check.
COMMANDS = {
    "help": (ANYONE, {}),
    "rules": (ANYONE, {}),
    "privacy": (ANYONE, {}),
    "log": (ANYONE, {}),
    "odds": (ANYONE, {}),
    "crew status": (ANYONE, {}),
    "crew list": (ANYONE, {}),
    "crew chart": (ANYONE, {}),
    "crew export": (PLAYER, {}),
    "debtcheck": (PLAYER, {}),
    "outlawcheck": (PLAYER, {}),
    "debt borrow": (PLAYER, {"for": "repair"}),
    "outlaw take": (PLAYER, {"for": "fuel"}),
    "shoreleave start": (PLAYER, {"class": "B"}),
    "shoreleave finish": (PLAYER, {}),
    "fine pay": (PLAYER, {}),
    "reward use": (PLAYER, {"reward": "cargo"}),
    "character add": (PLAYER, {"name": "New"}),
    "character edit": (PLAYER, {"name": "Ada", "stress": 5}),
    "credits spend": (PLAYER, {"amount": "5"}),
    "contractor loyalty": (PLAYER, {"name": "Bo"}),
    "callcheck": (WARDEN, {"kind": "debt"}),
    "debt add": (WARDEN, {"amount": 1}),
    "debt reduce": (WARDEN, {"amount": 1}),
    "debt set": (WARDEN, {"value": 1}),
    "outlaw add": (WARDEN, {"amount": 1}),
    "outlaw reduce": (WARDEN, {"amount": 1}),
    "outlaw set": (WARDEN, {"value": 1}),
    "undo": (WARDEN, {}),
    "redo": (WARDEN, {}),
    "job add": (WARDEN, {"title": "Tow", "worth": 1}),
    "job edit": (WARDEN, {"job": "Tow", "worth": 2}),
    "job drop": (WARDEN, {"job": "Tow"}),
    "job pay": (WARDEN, {}),
    "job shadow": (WARDEN, {"reward": "cargo"}),
    "payday": (WARDEN, {}),
    "reward add": (WARDEN, {"kind": "cargo"}),
    "fine add": (WARDEN, {"amount": "5"}),
    "condition add": (WARDEN, {"kind": "frozen"}),
    "condition lift": (WARDEN, {"condition": "frozen"}),
    "character remove": (WARDEN, {"name": "Ada"}),
    "credits add": (PLAYER, {"amount": "5", "character": "Ada"}),
    "credits set": (PLAYER, {"amount": "5", "character": "Ada"}),
    "contractor hire": (WARDEN, {"name": "Bo", "salary": "5", "loyalty": 5}),
    "contractor edit": (WARDEN, {"name": "Bo", "loyalty": 6}),
    "contractor dismiss": (WARDEN, {"name": "Bo"}),
    "houserules": (WARDEN, {"pings": True}),
    "table edit": (WARDEN, {"table": "debt", "roll": 1}),
    "table reset": (WARDEN, {"table": "debt"}),
    "player add": (WARDEN, {"user": "second"}),
    "player remove": (WARDEN, {"user": "second"}),
    "crew edit": (WARDEN, {"creditor": "Halcyon"}),
    "crew board": (WARDEN, {}),
    "crew retire": (WARDEN, {}),
    "crew restore": (WARDEN, {}),
    "crew register": (ADMIN, {"name": "Other"}),
    "crew import": (ADMIN, {"file": ("a.json", b'{"name": "Other"}')}),
    "crew delete": (ADMIN, {}),
    "setup": (ADMIN, {}),
}

JANITOR = Shown.of(all_suggestions()["janitor"], seed=1).detail

# A custom id without its crew. ADA stands for the id of the player's character.
TAPS = {
    "console": ANYONE,
    "brief:x": ANYONE,
    "status:1": ANYONE,
    "open:crew": ANYONE,
    "card:crew:": ANYONE,
    "read:log": ANYONE,
    "recap": ANYONE,
    "recap_page:1:1:": ANYONE,
    "show_recap:1:1:": PLAYER,
    "statement": ANYONE,
    "show_statement:1": PLAYER,
    "log:1": ANYONE,
    "entry:1:1": ANYONE,
    "odds:1": ANYONE,
    "tally": ANYONE,
    "register": ADMIN,
    "crews:1": ANYONE,
    "rules:0:1": ANYONE,
    "practice": ANYONE,
    "show_help": ANYONE,
    "show_rules:0:1": ANYONE,
    "erase": ANYONE,
    "one_off:debt:::": ANYONE,
    "open:me": PLAYER,
    "card:borrow:": PLAYER,
    "card:take:": PLAYER,
    "debt_check": PLAYER,
    "outlaw_check": PLAYER,
    "character": PLAYER,
    "roll:x": PLAYER,
    "pay_now:x": PLAYER,
    "ticket:x": PLAYER,
    "office:x": PLAYER,
    "pay_bribe:x": PLAYER,
    "refuse:x": PLAYER,
    "surrender:x": PLAYER,
    "resist:x": PLAYER,
    "replaced:x": PLAYER,
    "remove_note:x": PLAYER,
    "finish_leave:x": PLAYER,
    "use:x": PLAYER,
    "lie_low:x": PLAYER,
    "pay_all:x": PLAYER,
    "roll_all:x": PLAYER,
    "contractor:x:0": PLAYER,
    "pay_salary:x:y": PLAYER,
    "loyalty:x:y": PLAYER,
    "leave": PLAYER,
    "crew_lie_low": PLAYER,
    "force_leave": WARDEN,
    "borrow::repair:5": PLAYER,
    "take_outlaw::fuel:5": PLAYER,
    "bill": PLAYER,
    "note": PLAYER,
    "me_add": PLAYER,
    "claim:ADA": PLAYER,
    "stress_up:ADA": PLAYER,
    "stress_down:ADA": PLAYER,
    "away:ADA": PLAYER,
    "back:ADA": PLAYER,
    "sheet_away": PLAYER,
    "sheet_back": PLAYER,
    "release:ADA": PLAYER,
    "me_edit:ADA": PLAYER,
    "spend:ADA": PLAYER,
    "give:ADA": PLAYER,
    "gain:ADA": PLAYER,
    "voucher:ADA": PLAYER,
    "open:warden": WARDEN,
    "card:call:": WARDEN,
    "card:dismiss:": WARDEN,
    "card:more:": WARDEN,
    "card:suggest:": WARDEN,
    "card:suggestion:": WARDEN,
    "card:catches:": WARDEN,
    "suggest:x": WARDEN,
    f"use_it::{JANITOR}": WARDEN,
    f"edit_it::{JANITOR}": WARDEN,
    f"my_own:x:{JANITOR}": WARDEN,
    "shadow_done:x": WARDEN,
    "name_job:x": WARDEN,
    "name_agent:x": WARDEN,
    "card:jobs:": WARDEN,
    "edit_job:x": WARDEN,
    "pin": WARDEN,
    "take_back::3": WARDEN,
    "escaped:x": WARDEN,
    "captured:x": WARDEN,
    "fought_off:x": WARDEN,
    "repossessed:x": WARDEN,
    "letter": WARDEN,
    "free:x": WARDEN,
    "settled:x": WARDEN,
    "lost_them:x": WARDEN,
    "job_done:x": WARDEN,
    "nepotism:x": WARDEN,
    "port:x": WARDEN,
    "creditor:x": WARDEN,
    "dismiss:x": WARDEN,
    "add_debt": WARDEN,
    "force_debt": WARDEN,
    "add_outlaw": WARDEN,
    "call::debt": WARDEN,
    "special": WARDEN,
    "end_job": WARDEN,
    "add_job": WARDEN,
    "payday": WARDEN,
    "share_out": WARDEN,
    "here": WARDEN,
    "undo::4": WARDEN,
    "redo::4": WARDEN,
    "dismiss_one:x": WARDEN,
    "dismiss_typed": WARDEN,
    "reduce_debt": WARDEN,
    "reduce_outlaw": WARDEN,
    "hire": WARDEN,
    "remove": WARDEN,
    "idle:1": ADMIN,
    "admins_only": ADMIN,
    "delete": ADMIN,
}
# These need a real menu, form or question, and have tests of their own below.
OTHER_TAPS = {"players", "row", "offer"}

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
