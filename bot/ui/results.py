"""One action as one message: the dice, the result, what to do on the sheets, then the books."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import discord
from discord import ui

from bot.rules.events import Checked, Saved
from bot.service.draft import Receipt
from bot.service.play import Secret
from bot.service.rewind import Rewind
from bot.store.documents import Entry
from bot.ui import wording
from bot.ui.controls import offer_buttons
from bot.ui.markup import clip, plain
from bot.ui.message import Reply, Tone, card, custom_id, packed
from bot.ui.pages import MAX_TEXT, Block, Page, page_of


def result(receipt: Receipt, page_number: int = 1, postscript: str | None = None) -> Reply:
    account, (number, entry, author) = receipt.account, receipt.logged
    blocks = [*_story(entry, receipt.names), *(Block(line, "In the books") for line in wording.books(entry.events))]
    page = page_of(blocks, page_number)
    embed = _card(entry, page, account.crew.name, "Imported" if entry.imported else author, f"#{number}")
    if postscript:
        embed.description = f"{embed.description}\n\n{postscript}"
    turns = page.turns(lambda to: custom_id("entry", account.id, number, to))
    return Reply(embed, packed([*offer_buttons(receipt.offers), *turns]), committed=True)


def registered(receipt: Receipt) -> Reply:
    account, crew = receipt.account, receipt.account.crew
    owed = f", owed to {plain(crew.creditor)}" if crew.creditor else ""
    holders = "Everyone with the crew's role plays. Add any others" if account.role_id else "Add the players"
    reply = result(
        receipt,
        postscript=f"**Debt {crew.debt}**{owed}\n**Outlaw {crew.outlaw}**\n\n"
        f"**Next:** {holders} below. Then any of them can roll `/debtcheck` in <#{account.channel_id}>.",
    )
    picker = ui.UserSelect[ui.View](
        placeholder="Add players", custom_id=custom_id("players", account.id), max_values=25
    )
    return replace(reply, rows=[[picker]])


def rewound(rewind: Rewind) -> Reply:
    if rewind.next is None:
        return result(rewind.receipt, postscript=f"There is nothing more to {rewind.direction}.")
    verb = "take back" if rewind.direction == "undo" else "put back"
    following = f"Another `/{rewind.direction}` would {verb} #{rewind.next.number}: {plain(rewind.next.title)}."
    return result(rewind.receipt, postscript=following)


def one_off(entry: Entry) -> Reply:
    return Reply(_card(entry, _unpaged(entry), None, "One-off roll, not stored"))


def secret(check: Secret) -> Reply:
    embed = _card(check.entry, _unpaged(check.entry), check.crew.name, "Secret: nothing changes until you reveal it")
    return Reply(embed, packed(offer_buttons([check.reveal])), private=True)


def entered_dice(entry: Entry) -> str:
    return f"Dice entered: {', '.join(map(str, entry.dice[: entry.entered]))}" if entry.entered else ""


def _story(entry: Entry, names: Mapping[str, str]) -> Iterator[Block]:
    if entry.reason:
        yield Block(f"*{plain(entry.reason)}*")
    yield from map(Block, wording.story(entry.events, names))


def _unpaged(entry: Entry) -> Page:
    """An entry that is not stored has no second page to turn to, so a chain too long to fit is given by name only."""
    page = page_of(_story(entry, {}))
    if page.total == 1:
        return page
    return page_of([Block(clip(" · ".join(wording.story(entry.events, {}, brief=True)), MAX_TEXT))])


def _card(entry: Entry, page: Page, crew: str | None, *signature: str | None) -> discord.Embed:
    title, tone = plain(entry.title), Tone.PLAIN
    for roll in entry.events:
        if isinstance(roll, Checked | Saved):
            verdict, tone = ("passed", Tone.PASSED) if roll.passed else ("failed", Tone.FAILED)
            title += f" {verdict}" if isinstance(roll, Saved) or title.endswith("Check") else f", check {verdict}"
            break
    footer = " · ".join(filter(None, (*signature, entered_dice(entry), page.label)))
    return card(title, page.text or "Nothing changed.", crew=crew, footer=clip(footer, 500), tone=tone)
