"""One action as one message: the dice, the result, what to do on the sheets, then the books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import discord
from discord import ui

from bot.rules.events import Added, Checked, Saved
from bot.service.call import Call
from bot.service.draft import Receipt
from bot.service.play import Secret
from bot.service.rewind import Rewind
from bot.store.crews import Account
from bot.store.documents import Entry
from bot.ui import wording
from bot.ui.controls import controls, offer_buttons
from bot.ui.markup import clip, plain
from bot.ui.message import Reply, Tone, card, custom_id, packed
from bot.ui.pages import MAX_TEXT, Block, Page, page_of
from bot.ui.status import standing


def result(receipt: Receipt, page_number: int = 1, postscript: Sequence[Block] = ()) -> Reply:
    account, (number, entry, author) = receipt.account, receipt.logged
    page = page_of([*_story(entry, receipt.names), *postscript, *_books(account, entry)], page_number)
    embed = _card(entry, page, account.crew.name, "Imported" if entry.imported else author, f"#{number}")
    turns = page.turns(lambda to: custom_id("entry", account.id, number, to))
    return Reply(embed, [*packed(page.controls), *packed([*offer_buttons(receipt.offers), *turns])], committed=True)


def registered(receipt: Receipt) -> Reply:
    account = receipt.account
    add = "Everyone with the crew's role already plays. Add any others" if account.role_id else "Add the players"
    step = f"{add} below. Any of them can then roll `/debtcheck` in the crew's channel."
    reply = result(receipt, postscript=[Block(standing(account.crew)), Block(step, "Next")])
    picker = ui.UserSelect[ui.View](
        placeholder="Add players", custom_id=custom_id("players", account.id), max_values=25
    )
    return replace(reply, rows=[[picker]])


def rewound(rewind: Rewind) -> Reply:
    if rewind.next is None:
        following = f"There is nothing more to {rewind.direction}."
    else:
        verb = "take back" if rewind.direction == "undo" else "put back"
        following = f"Another `/{rewind.direction}` would {verb} #{rewind.next.number}: {plain(rewind.next.title)}."
    return result(rewind.receipt, postscript=[Block(following)])


def deleted(account: Account, call: Call) -> Reply:
    text = "Its books are gone. The admin who deleted it has the export, which `/crew import` can bring back."
    reason = f"*{plain(call.reason)}*\n" if call.reason else ""
    return Reply(card("Crew deleted", reason + text, crew=account.crew.name, footer=call.user.name), committed=True)


def one_off(entry: Entry) -> Reply:
    return Reply(_card(entry, _unpaged(entry), None, "One-off roll, not stored"))


def secret(check: Secret) -> Reply:
    embed = _card(check.entry, _unpaged(check.entry), check.crew.name, "Secret: nothing changes until you reveal it")
    return Reply(embed, packed(offer_buttons([check.reveal])), private=True)


def entered_dice(entry: Entry) -> str:
    return clip(f"Dice entered: {', '.join(map(str, entry.dice[: entry.entered]))}", 250) if entry.entered else ""


def _story(entry: Entry, names: Mapping[str, str]) -> Iterator[Block]:
    if entry.reason:
        yield Block(f"*{plain(entry.reason)}*")
    yield from wording.story(entry.events, names)


def _books(account: Account, entry: Entry) -> Iterator[Block]:
    """Each change, and with whatever was opened the buttons that answer it."""
    still_open = {} if account.retired else {thing.id: thing for thing in account.crew.open_things}
    opened = [event.id for event in entry.events if isinstance(event, Added) and event.id in still_open]
    for line, change in wording.books(entry.events):
        thing = still_open.pop(change.id, None) if isinstance(change, Added) else None
        yield Block(line, "In the books", controls(account, thing, named=len(opened) > 1) if thing else ())


def _unpaged(entry: Entry) -> Page:
    """An entry that is not stored has no second page to turn to, so a chain too long to fit is given by name only."""
    page = page_of(_story(entry, {}))
    return page if page.total == 1 else page_of([Block(clip("\n".join(wording.in_brief(entry.events, {})), MAX_TEXT))])


def _card(entry: Entry, page: Page, crew: str | None, *signature: str | None) -> discord.Embed:
    title, tone = plain(entry.title), Tone.PLAIN
    if roll := next((event for event in entry.events if isinstance(event, Checked | Saved)), None):
        lead = " " if isinstance(roll, Saved) or title.endswith("Check") else ", check "
        title, tone = title + lead + wording.verdict(roll), Tone.PASSED if roll.passed else Tone.FAILED
    if not page.blocks:
        page.blocks.append(Block("Nothing changed."))
    return page.card(title, crew=crew, footer=(*signature, entered_dice(entry)), tone=tone)
