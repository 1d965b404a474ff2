"""One action as one message: the dice, the result, what to do on the sheets, then the books."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.records import CrewRecord
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Checked, Departed, Drawn, Remarked, Rewound, Saved
from bot.rules.state.matters import ARRESTS
from bot.rules.state.model import MAX_SCORE, TRACKS
from bot.rules.state.things import Thing, is_matter
from bot.rules.text import tidy
from bot.service.unit_of_work import Receipt
from bot.service.use_cases.play import Secret
from bot.service.use_cases.rewind import Rewind
from bot.views.buttons import answers
from bot.views.console import console_button
from bot.views.markup import clip, plain
from bot.views.message import Control, Embed, Reply, Tone, UserMenu, in_rows
from bot.views.pages import MAX_TEXT, Block, Page, page_of
from bot.views.verbs import Verb, custom_id
from bot.views.words import changes, events, prices, rewinds
from bot.views.words.titles import headline, title_and_result


def result(
    receipt: Receipt, page_number: int = 1, postscript: Sequence[Block] = (), extra: Sequence[Control] = ()
) -> Reply:
    record, (number, entry, author, *_) = receipt.record, receipt.logged
    blocks = [*_story(entry, receipt.names), *_books(record, entry)]
    if entry.first(Rewound) and len(blocks) == bool(entry.reason):
        blocks.append(Block("That changes nothing in the books or on the sheets."))
    page = page_of([*blocks, *postscript], page_number)
    signature = "Imported" if entry.imported else author, f"#{number}", rewinds.mark(receipt.logged)
    controls = [
        *page.controls,
        *answers.offer_buttons(receipt.offers),
        *([answers.ADD_MY_CHARACTER.button(record)] if _is_a_death(entry) and not record.retired else []),
        *extra,
        *page.buttons(lambda to: custom_id(Verb.ENTRY, record.id, number, to)),
        console_button(record.id),
    ]
    embed = _embed(entry, page, record.crew.name, *signature)
    return Reply(_headline(entry), embed, in_rows(controls), pings=receipt.pings)


def from_the_log(receipt: Receipt, page_number: int, *, warden: bool) -> Reply:
    logged, record = receipt.logged, receipt.record
    offered = warden and logged.undoable and not (logged.undone or logged.entry.all(Rewound) or record.retired)
    extra = [answers.TAKE_BACK.button(record, detail=logged.number)] if offered else []
    when = [Block(f"<t:{int(logged.entry.at.timestamp())}:f>")] if logged.entry.at else []
    return result(receipt, page_number, when, extra)


def registered(receipt: Receipt) -> Reply:
    record, crew = receipt.record, receipt.record.crew
    standing = " · ".join(f"**{track.title()} {crew.score(track)}**" for track in TRACKS)
    add = "Everyone with the crew's role already plays. Add any others" if record.role_id else "Add the players"
    step = f"{add} below, then pin the console. The whole game is played from there."
    reply = result(receipt, postscript=[Block(standing), Block(step)], extra=[answers.PIN.button(record)])
    return replace(reply, rows=[[UserMenu("Add players", custom_id(Verb.ADD_PLAYERS, record.id))], *reply.rows])


def rewound(rewind: Rewind) -> Reply:
    word, verb = ("undo", "reverse") if rewind.undoing else ("redo", "put back")
    following = f"There is nothing more to {word}."
    if rewind.next:
        following = f"Another {word} would {verb} #{rewind.next.number}: {plain(title_and_result(rewind.next.entry))}."
    stays = rewinds.what_stays(rewind.entry) if rewind.undoing else None
    return result(rewind.receipt, postscript=[Block(f"Only {stays}. {following}" if stays else following)])


def one_off(entry: Entry, author: str) -> Reply:
    return Reply(_headline(entry), _embed(entry, _unpaged(entry, {}), None, tidy(author), "One-off roll, not stored"))


def secret(check: Secret) -> Reply:
    embed = _embed(
        check.entry, _unpaged(check.entry, check.names), check.crew.name, "Secret: nothing changes until you reveal it"
    )
    return Reply(_headline(check.entry), embed, in_rows(answers.offer_buttons([check.reveal])), private=True)


def _entered_dice(entry: Entry) -> str:
    return clip(f"Dice entered: {', '.join(map(str, entry.dice[: entry.entered]))}", 250) if entry.entered else ""


def _headline(entry: Entry) -> str:
    return f"**{plain(headline(entry))}**"


def _is_a_death(entry: Entry) -> bool:
    return any(departed.fate == "died" for departed in entry.all(Departed))


def _story(entry: Entry, names: Mapping[str, str]) -> Iterator[Block]:
    if entry.reason:
        yield Block(f"*{plain(entry.reason)}*")
    yield from map(Block, events.story(entry, names))


def _books(record: CrewRecord, entry: Entry) -> Iterator[Block]:
    """The new values, and the buttons that answer whatever the entry opened or changed."""
    yield from map(Block, [*changes.changed(entry), *events.reminders(entry)])
    touched = {event.thing.id for event in entry.events if isinstance(event, Added | Changed) and event.thing}
    still_open = [] if record.retired else [thing for thing in record.crew.open_in_pieces if thing.id in touched]
    answerable = [thing for thing in still_open if answers.controls(record, thing)]
    told = set()
    for thing, controls in answers.told_apart(record, answerable, always=len(answerable) > 1):
        price = None if _explains_its_price(entry, thing) else prices.of_answering(record.crew, thing, odds=False)
        text = price if price and price not in told else ""
        yield Block(text, controls=controls)
        told.add(text)


def _explains_its_price(entry: Entry, thing: Thing) -> bool:
    """A row's own words usually do, and so do the remarks on a ticket and on the start of leave."""
    if is_matter(thing, "payroll", "replacements"):  # the row gives no total, and does not say whose items are cleared
        return False
    if is_matter(thing, *ARRESTS) and entry.outlaw == MAX_SCORE:  # resisting can no longer add Outlaw
        return False
    return bool(entry.first(Drawn)) or any(
        remarked.remark in ("ticket", "on_leave") for remarked in entry.all(Remarked)
    )


def _unpaged(entry: Entry, names: Mapping[str, str]) -> Page:
    """An entry that is not stored has no second page to turn to, so a chain too long to fit is given by name only."""
    page = page_of(_story(entry, names))
    return page if page.total == 1 else page_of([Block(clip("\n".join(events.in_brief(entry)), MAX_TEXT))])


def _embed(entry: Entry, page: Page, crew: str | None, *signature: str | None) -> Embed:
    rolls = [event for event in entry.events if isinstance(event, Checked | Saved)]
    tone = Tone.PLAIN
    if rolls:
        tone = Tone.PASSED if all(roll.passed for roll in rolls) else Tone.FAILED
    return page.embed(crew, (*signature, _entered_dice(entry)), tone)
