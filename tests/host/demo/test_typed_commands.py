"""Reading a command that was typed whole, against the bot's real commands."""

import asyncio
import re

import pytest
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.host.demo.sandbox import sandbox
from bot.host.demo.typed_commands import find_command, read_options
from bot.host.demo.typed_values import Mistake
from tests.reference import DOCS

MENTIONABLES = {
    OptionType.user: {"Player One": 1, "Player Two": 2},
    OptionType.role: {"Admins": 3},
    OptionType.channel: {"tin-widow": 4},
}


@pytest.fixture(scope="module")
def commands():
    async def of_the_demo():
        async with sandbox() as box:
            return [each for each in box.env.bot.tree.walk_commands() if isinstance(each, app_commands.Command)]

    return asyncio.run(of_the_demo())


def read(typed, commands):
    command, rest = find_command(typed, commands)
    return read_options(command, rest, MENTIONABLES)


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("/debtcheck dice:3 7", {"dice": "3 7"}),
        (" /Debt  ADD Amount: +02\nreason: Fuel and a berth ", {"amount": "2", "reason": "Fuel and a berth"}),
        ("/rules fine", {"topic": "fine"}),
        ("/rules crew", {"topic": "crew"}),
        ("/undo 7", {"entry": "7"}),
        ("/job pay Haul ice", {"job": "Haul ice"}),
        ("/job add 7 worth:2", {"title": "7", "worth": "2"}),
        ("/job drop Haul ice failed:false", {"job": "Haul ice", "failed": False}),
        ("/job shadow reward:Lie low", {"reward": "lie_low"}),
        ("/shoreleave start class:b", {"class": "B"}),
        ("/player add user:@Player Two warden:True", {"user": "2", "warden": True}),
        ("/crew edit role:admins channel:#tin-widow", {"role": "3", "channel": "4"}),
        ("/redo reason:Note: at 09:00, https://example.org", {"reason": "Note: at 09:00, https://example.org"}),
        ("/payday reason:“Paid the crew: late” dice:1 2", {"reason": "Paid the crew: late", "dice": "1 2"}),
        ('/character add name:"Lucky" Jim', {"name": '"Lucky" Jim'}),
        ("/rules [topic] [crew]", {}),
    ],
)
def test_what_is_read(commands, typed, options):
    assert read(typed, commands) == options


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("/", "Type a command's name"),
        ("/xyzzy", "no command /xyzzy. Type /"),
        ("/det add amount:2", "Did you mean /debt add?"),
        ("/debt check", "no command /debt check. Choose from: /debt add,"),
        ("/odds\n/log", "one command at a time"),
        ("/help me", "takes no options"),
        ("/debtcheck reason:Fuel dcie:5", "no option called dcie. It has reason, edge"),
        ("/debtcheck reason:A note: late", "put quotation marks"),
        ("/debt add 2 amount:3", "amount is given twice"),
        ("/undo entry:", "entry needs a value"),
        ("/undo entry: reason:Oops", "entry needs a value"),
        ("/job add", "needs title (What the job is) and worth"),
        ("/character remove name [reason] [crew]", "needs name"),
        ("/debt add amount:1.5", "whole number, not “1.5”"),
        ("/debt add amount:0", "at least 1"),
        ("/debt set value:21", "at most 20"),
        ("/undo entry:" + "9" * 20, "must be at most 9,007,199,254,740,991"),
        ("/character add name:" + "x" * 61, "at most 60 characters"),
        ("/debtcheck secret:yes", "Choose from: True, False"),
        ("/callcheck kind:law", "Choose from: debt, outlaw"),
        ("/player add user:@Player", "Choose from: @Player One, @Player Two"),
        ("/crew import", "A file cannot be typed"),
        ("/crew import file:crew.json", "A file cannot be typed"),
        ("/crew retire Tin Widow", "with a colon: reason, crew."),
        ("/job pay 2", "with a colon: job, worth."),
        ("/crew edit creditor Acme", "could be creditor:Acme or name:creditor Acme"),
    ],
)
def test_a_mistake_is_named(commands, typed, cause):
    with pytest.raises(Mistake, match=re.escape(cause)):
        read(typed, commands)


def test_every_command_in_the_manual_is_read_or_lacks_only_a_value(commands):
    manual = "\n".join(path.read_text(encoding="utf-8") for path in [DOCS.parent / "README.md", *DOCS.glob("*.md")])
    printed = set(re.findall(r"`(/[a-z]+(?:\s[^`]*)?)`", manual))
    assert len(printed) > len(commands)
    for typed in printed:
        try:
            read(typed, commands)
        except Mistake as mistake:
            assert re.search("needs|A file cannot be typed", str(mistake)), typed
