"""Crews as a whole: the list of them, their files, and deleting one."""

import unicodedata
import zlib
from dataclasses import replace

from bot.records import Listing, StoredOffer
from bot.rules.text import counted, name_key
from bot.service.requests import ExportFormat
from bot.service.transfer.crew_file import MAX_ENTRIES
from bot.service.transfer.exports import Packed
from bot.service.use_cases.reports import CrewList
from bot.views.buttons.answers import offer_buttons
from bot.views.markup import plain, some_of
from bot.views.message import Button, Embed, Reply, Style, Upload, in_rows
from bot.views.pages import Block, page_of
from bot.views.verbs import Verb, custom_id

_SUFFIXES = {"json": ".json", "markdown": ".md"}


def crew_list(found: CrewList, page_number: int = 1, *, everything: bool = False) -> Reply:
    """In public it leaves out the crews that play in private."""
    everything = everything or (bool(found.private) and not found.public)
    crews = [*found.private, *found.public] if everything else found.public
    if not crews:
        return Reply("**No crews that you can see.** An admin can start one, from `/help`.")
    page = page_of((Block(_line(crew)) for crew in crews), page_number)
    buttons = page.buttons(lambda to: custom_id(Verb.CREWS, "", to, "all" if everything else ""))
    if found.private and not everything:
        buttons.append(Button("All that I can see", custom_id(Verb.CREWS, "", 1, "all")))
    if found.admin:
        buttons.append(Button("Longest idle", custom_id(Verb.IDLE_CREWS, "", 1)))
    return Reply(f"**{counted(len(crews), 'crew')}**", page.embed(), in_rows(buttons), private=everything)


def longest_idle(crews: list[tuple[Listing, list[str]]], page_number: int) -> Reply:
    def run_by(wardens: list[str]) -> str:
        return some_of([plain(name) for name in wardens], 3) or "no Warden"

    page = page_of(
        [Block(f"{_line(crew)} · {run_by(names)}") for crew, names in crews] or [Block("No crews.")], page_number
    )
    buttons = page.buttons(lambda to: custom_id(Verb.IDLE_CREWS, "", to))
    return Reply("**Longest idle first**", page.embed(), in_rows(buttons), private=True)


def export(name: str, entries: int, format: ExportFormat, file: Packed | None, *, readable: bool = True) -> Reply:
    heading = f"**Export of {plain(name)}**"
    if file is None:
        text = "Even compressed, it is past Discord's limit for a file, so only the host's backups can hold it."
        return Reply(f"{heading}\n⚠️ {text}", private=True)
    upload = Upload(file_stem(name) + (_SUFFIXES[format] if readable else ".txt") + file.suffix, file.content)
    whole = f"The whole crew, and a log of {counted(entries, 'action')}."
    if not readable:
        text = "⚠️ Its books are damaged, so this is what is stored, raw. It cannot be imported as it is."
    elif format == "markdown":
        text = f"{whole} Paste it into your campaign wiki."
    elif entries > MAX_ENTRIES or not file.importable:
        limit = f"{MAX_ENTRIES:,} log entries" if entries > MAX_ENTRIES else "size"
        text = f"⚠️ This file is past the limit of {limit}, and cannot be imported unless its **log** is cut.\n{whole}"
    else:
        text = f"{whole} `/crew import` reads it, in any server."
    return Reply(f"{heading}\n{text}", upload=upload, private=True)


def file_stem(name: str) -> str:
    """Discord may drop all but ASCII from a file's name, so any other name gets a tag that tells it apart."""
    folded = " ".join(name_key(word) for word in name.split())
    letters = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in folded)
    stem = "-".join(letters.split())
    if stem and folded.isascii():
        return stem
    tag = f"{zlib.crc32(name_key(name).encode()):08x}"[:6]
    return f"{stem or 'crew'}-{tag}"


def before_deleting(exported: Reply, confirm: StoredOffer) -> Reply:
    if exported.upload:
        step, label = "Save this file now: this message will vanish, and the crew is deleted for good.", confirm.label
    else:
        step, label = "Deleting the crew would leave you with no copy of it.", "Delete with no copy"
    (button,) = offer_buttons([confirm])
    assert isinstance(button, Button)
    text = f"{exported.text}\n\n**Nothing is deleted yet.** {step}"
    return replace(exported, text=text, rows=[[button._replace(label=label, style=Style.DANGER)]])


def deleted(crew: Listing, admin: str, reason: str | None) -> Reply:
    text = (f"*{plain(reason)}*\n" if reason else "") + "Its books are gone."
    return Reply(f"**Crew deleted: {plain(crew.name)}**", Embed(text, crew=crew.name, footer=admin))


def _line(crew: Listing) -> str:
    name = f"**{plain(crew.name)}**" + (" (retired)" if crew.retired else "")
    played = "not played yet" if crew.played_at is None else f"last played <t:{int(crew.played_at)}:d>"
    return f"{name} · Debt {crew.debt} · Outlaw {crew.outlaw} · <#{crew.home.channel_id}> · {played}"
