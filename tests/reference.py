"""`python -m tests.reference` writes the pages of the manual that are made from the bot itself."""

import asyncio
from pathlib import Path

from discord import app_commands

from bot.client import DebtBot
from bot.cogs.options import SHARED
from bot.rules.state.house_rules import HouseRules
from bot.rules.tables.rows import STOCK, faces_of
from bot.views.words.rulebook import CREDIT, RULING, topics

DOCS = Path(__file__).parents[1] / "docs"
_GENERATED = "<!-- Written by `python -m tests.reference`. Edit the source, not this page. -->"


def _option(option):
    choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return f"- `{option.display_name}`: {option.description}" + (f" ({choices})" if choices else "")


async def commands_page():
    bot = DebtBot(services=None)
    await bot.add_cogs()
    lines = [_GENERATED, "", "# Commands", ""]
    lines += ["Options in brackets can be left out. These mean the same wherever they appear:", ""]
    lines += [f"- `{name}`: {text}" for name, text in SHARED.items()]
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            usage = [each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters]
            lines += ["", f"## /{command.qualified_name}", "", f"`{' '.join([f'/{command.qualified_name}', *usage])}`"]
            own = [_option(each) for each in command.parameters if each.name not in SHARED]
            lines += ["", f"{command.description}.", *([""] if own else []), *own]
    return "\n".join(lines) + "\n"


def rules_page():
    lines = [_GENERATED, "", "# The rules", "", f"{CREDIT} The wording here is ours. {RULING}."]
    for topic, text in topics(HouseRules()).items():
        lines += ["", f"## {topic}", "", text]
    for track, rows in STOCK.items():
        lines += ["", f"## The {track.title()} table", "", "| d20 | Result | Effect |", "|---|---|---|"]
        lines += [f"| {faces_of(track, row.faces.start)} | {row.name} | {row.in_words} |" for row in rows]
    return "\n".join(lines) + "\n"


async def pages():
    return {DOCS / "commands.md": await commands_page(), DOCS / "rules.md": rules_page()}


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, encoding="utf-8")
