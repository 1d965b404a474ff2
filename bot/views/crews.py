"""Crews as a whole: the list of them, their files, and deleting one."""

import unicodedata
import zlib
from dataclasses import replace

from bot.records import Listing, StoredOffer
from bot.rules.text import counted, name_key
from bot.service.requests import ExportFormat
from bot.service.transfer.crew_file import MAX_ENTRIES
from bot.service.transfer.exports import Packed
from bot.service.use_cases.reports import CrewList, IdleCrew
from bot.views.buttons.controls import offer_buttons
from bot.views.buttons.inputs import REASON
from bot.views.markup import plain, some_of
from bot.views.message import Button, Embed, Form, Reply, Style, TextField, Upload, in_rows
from bot.views.pages import Block, page_of
from bot.views.verbs import Verb, custom_id

_SUFFIXES = {"json": ".json", "markdown": ".md"}


def crew_list(found: CrewList, page_number: int = 1, *, everything: bool = False) -> Reply:
    """`/crew list`. The public list leaves out crews that play in private. The list of `everything` is private."""
    if not found.public:  # a public list would be empty
        everything = True
    crews = [*found.private, *found.public] if everything else found.public
    if not crews:
        return Reply(f"**No crews that you can see.** {found.registrars.advice}")
    page = page_of([Block(_line(crew)) for crew in crews], page_number)
    scope = "all" if everything else ""
    buttons = page.buttons(lambda to_page: custom_id(Verb.CREWS, "", to_page, scope))
    if found.private and not everything:
        buttons.append(Button("All that I can see", custom_id(Verb.CREWS, "", 1, "all")))
    if found.admin:
        buttons.append(Button("Longest idle", custom_id(Verb.IDLE_CREWS, "", 1)))
    return Reply(f"**{counted(len(crews), 'crew')}**", page.embed(), in_rows(buttons), private=everything)


def longest_idle(crews: list[IdleCrew], page_number: int) -> Reply:
    """An admin's list of the crews, each of which is given with the names of its Wardens."""
    blocks = []
    for crew, wardens, registered_at in crews:
        run_by = some_of([plain(name) for name in wardens], 3) or "no Warden"
        registered = f", registered <t:{int(registered_at)}:d>" if registered_at else ""
        blocks.append(Block(f"{_line(crew)}{registered} · {run_by}"))
    if not blocks:
        blocks.append(Block("No crews."))
    page = page_of(blocks, page_number)
    buttons = page.buttons(lambda to_page: custom_id(Verb.IDLE_CREWS, "", to_page))
    return Reply("**Longest idle first**", page.embed(), in_rows(buttons), private=True)


def export(
    name: str,
    entries: int,
    format: ExportFormat,
    file: Packed | None,
    *,
    readable: bool = True,
    has_catches: bool = False,
) -> Reply:
    """The reply that carries a crew's file, and says what it is good for.

    `file` is None if it is too large to send. A crew whose books are damaged is not `readable`, and is sent raw.
    """
    heading = f"**Export of {plain(name)}**"
    if file is None:
        text = "Even compressed, it is past Discord's limit for a file, so only the host's backups can hold it."
        return Reply(f"{heading}\n⚠️ {text}", private=True)
    format_suffix = _SUFFIXES[format] if readable else ".txt"
    upload = Upload(file_stem(name) + format_suffix + file.suffix, file.content)
    contents_sentence = f"The whole crew, and a log of {counted(entries, 'action')}."
    if not readable:
        text = "⚠️ Its books are damaged, so this is what is stored, raw. It cannot be imported as it is."
    elif format == "markdown":
        text = f"{contents_sentence} Paste it into your campaign wiki."
    elif entries > MAX_ENTRIES or not file.importable:
        limit = f"{MAX_ENTRIES:,} log entries" if entries > MAX_ENTRIES else "size"
        warning = f"⚠️ This file is past the limit of {limit}, and cannot be imported unless its **log** is cut."
        text = f"{warning}\n{contents_sentence}"
    else:
        text = f"{contents_sentence} `/crew import` reads it, in any server."
    if has_catches:
        text += "\nIt has the catches of the open jobs, so keep it from the players."
    return Reply(f"{heading}\n{text}", upload=upload, private=True)


def file_stem(name: str) -> str:
    """The crew's name as a file's name, such as "tin-widow".

    Discord may drop all but ASCII from that, so any other name also gets a short hash that tells it apart.
    """
    folded = " ".join(name_key(word) for word in name.split())
    words = "".join(symbol if _is_part_of_a_word(symbol) else " " for symbol in folded).split()
    stem = "-".join(words)
    if stem and folded.isascii():
        return stem
    checksum = zlib.crc32(name_key(name).encode())
    short_hash = f"{checksum:08x}"[:6]
    return f"{stem or 'crew'}-{short_hash}"


def _is_part_of_a_word(symbol: str) -> bool:
    """Whether Unicode classes it as a letter (L), a mark such as an accent (M), or a number (N)."""
    return unicodedata.category(symbol)[0] in "LMN"


def before_deleting(exported: Reply, confirm: StoredOffer) -> Reply:
    """The crew's export, with a last warning and the button that deletes the crew."""
    if exported.upload:
        warning = "Save this file now: this message will vanish, and the crew is deleted for good."
        label = confirm.label
    else:
        warning = "Deleting the crew would leave you with no copy of it."
        label = "Delete with no copy"
    (button,) = offer_buttons([confirm])
    assert isinstance(button, Button)
    button = button._replace(label=label, style=Style.DANGER)
    text = f"{exported.text}\n\n**Nothing is deleted yet.** {warning}"
    return replace(exported, text=text, rows=[[button]])


def deleted(crew: Listing, admin: str, reason: str | None) -> Reply:
    text = "Its books are gone."
    if reason:
        text = f"*{plain(reason)}*\n{text}"
    return Reply(f"**Crew deleted: {plain(crew.name)}**", Embed(text, crew=crew.name, footer=admin))


def _line(crew: Listing) -> str:
    name = f"**{plain(crew.name)}**"
    if crew.retired:
        name += " (retired)"
    played = "not played yet" if crew.played_at is None else f"last played <t:{int(crew.played_at)}:d>"
    return f"{name} · Debt {crew.debt} · Outlaw {crew.outlaw} · <#{crew.home.channel_id}> · {played}"


def deletion_form(crew: Listing, reason: str | None) -> Form:
    name = TextField("name", "Type the crew's name", f"{crew.name}. You get its file before it is deleted", limit=100)
    return Form(f"Delete {crew.name}", [name, replace(REASON, value=reason)], custom_id(Verb.DELETE, crew.id))
