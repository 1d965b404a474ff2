"""The console: a crew's standing, everything it has open, and the way in to everything else."""

import math
from dataclasses import dataclass, field

from bot.records import CrewRecord
from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_SCORE, TRACKS, Track
from bot.rules.state.things import Job, Thing
from bot.rules.tables.odds import failure_percent
from bot.service.use_cases.reports import ConsoleData
from bot.views.buttons import answers
from bot.views.buttons.card_parts import unavailable
from bot.views.buttons.controls import Obstacles, ThingWithControls, brief_button, disabling, with_distinct_controls
from bot.views.markup import absentees, plain, quoted
from bot.views.message import Button, Divider, Part, Reply, in_rows
from bot.views.pages import page_buttons
from bot.views.verbs import Verb, custom_id
from bot.views.words import prices
from bot.views.words.things import described, trait_of

# Discord allows 40 components and 4,000 characters. These limits leave room for the standing and the buttons.
_MAX_COMPONENTS = 25
_MAX_TEXT = 3000

_GAUGE_CELLS = 10


@dataclass
class _Page:
    """The middle of one page of the console: some of the open things and the roster."""

    parts: list[Part] = field(default_factory=list)

    def followed_by(self, parts: list[Part]) -> "_Page":
        """A longer copy of this page. Where text follows text the two are joined, which saves a component."""
        last_old = self.parts[-1] if self.parts else None
        first_new = parts[0]
        if isinstance(last_old, str) and isinstance(first_new, str):
            return _Page([*self.parts[:-1], f"{last_old}\n{first_new}", *parts[1:]])
        return _Page([*self.parts, *parts])

    @property
    def fits(self) -> bool:
        components = len(self.parts)
        characters = 0
        for part in self.parts:
            if isinstance(part, list):  # a row is a component, and so is each control in it
                components += len(part)
            elif isinstance(part, str):
                characters += len(part)
        return components <= _MAX_COMPONENTS and characters <= _MAX_TEXT


def console(data: ConsoleData, page_number: int = 1, *, pinned: bool = False) -> Reply:
    """One page of the console. A `pinned` one is kept up to date, and says so."""
    record = data.record
    pages = _pages(data)
    number = min(page_number, len(pages))

    layout: list[Part] = [_standing(record)]
    if body := pages[number - 1].parts:
        layout += [Divider(), *body]
    paging = page_buttons(number, len(pages), lambda to_page: custom_id(Verb.CONSOLE_PAGE, record.id, to_page))
    layout += in_rows(paging)
    layout += _buttons(record)

    footer = f"Live, as of #{record.revision}" if pinned else f"As of #{record.revision}"
    if len(pages) > 1:
        footer = f"Page {number} of {len(pages)} · {footer}"
    layout.append(f"-# {footer}")
    return Reply(layout=layout)


def brief_of(job: Job) -> Reply:
    """What a job's Brief button shows."""
    brief = quoted(job.brief) if job.brief else "It has no brief any more."
    return Reply(f"**{plain(job.title_and_worth)}**\n{brief}", private=True)


def console_button(crew_id: str) -> Button:
    return Button("Console", custom_id(Verb.CONSOLE, crew_id))


def statement_button(crew_id: str) -> Button:
    return Button("Statement", custom_id(Verb.STATEMENT, crew_id))


def _standing(record: CrewRecord) -> str:
    crew = record.crew
    facts = ["Retired"] if record.retired else []
    if crew.creditor:
        facts.append(f"Creditor: {plain(crew.creditor)}")
    if crew.purse and crew.house_rules.track_credits:
        facts.append(f"Purse: {cr(crew.purse)}")
    lines = [f"### {plain(crew.name)}"]
    if facts:
        lines.append(f"-# {' · '.join(facts)}")
    if crew.policy:
        lines.append(f"-# Policy: {plain(crew.policy)}")
    lines += [_gauge(crew, track) for track in TRACKS]
    return "\n".join(lines)


def _gauge(crew: Crew, track: Track) -> str:
    """The score, its chance to fail, and a bar that is empty only at 0 and full only at 20."""
    score = crew.score(track)
    filled = math.ceil(score * _GAUGE_CELLS / MAX_SCORE)
    if score < MAX_SCORE:
        filled = min(filled, _GAUGE_CELLS - 1)
    bar = "█" * filled + "░" * (_GAUGE_CELLS - filled)
    # The words come first, or a screen reader would read out ten blocks before each score.
    return f"**{track.title()} {score}** · {failure_percent(score)} to fail `{bar}`"


def _buttons(record: CrewRecord) -> list[Part]:
    """The rows of buttons that are on every page."""
    crew = Button("Crew", custom_id(Verb.OPEN_CARD, record.id, "crew"))
    me = Button("Me", custom_id(Verb.OPEN_CARD, record.id, "me"))
    warden = Button("Warden", custom_id(Verb.OPEN_CARD, record.id, "warden"))
    recap = Button("Recap", custom_id(Verb.RECAP, record.id))
    if record.retired:
        return [[crew, recap]]
    return [
        [answers.DEBT_CHECK.button(record), answers.OUTLAW_CHECK.button(record)],
        [crew, me, warden, recap],
    ]


def _with_its_trait(crew: Crew, thing: Thing) -> str:
    """The thing's line, with any flaw or habit in small print under it."""
    text = described(crew, thing)
    if trait := trait_of(thing):
        text += f"\n-# {plain(trait)}"
    return text


def _open_thing(record: CrewRecord, shown: ThingWithControls, obstacles: Obstacles) -> list[Part]:
    """The thing's line, then small print on what answering it costs or why that is unavailable, then its controls."""
    thing, controls, label_suffix = shown
    text = _with_its_trait(record.crew, thing)
    to_read = []
    if isinstance(thing, Job) and thing.brief:
        is_the_only_brief = len([job for job in record.crew.jobs if job.brief]) == 1
        to_read.append(brief_button(record, thing, "" if is_the_only_brief else label_suffix))
    if record.retired or not controls:
        return [text, *in_rows(to_read)]
    blocked = obstacles.of(thing)
    for line in unavailable(spec.refused_by(refusal) for spec, refusal in blocked.items()):
        text += f"\n-# {line}"
    price = prices.of_answering(record.crew, thing, with_odds=True)
    can_be_answered = len(blocked) < len(controls)
    if price and can_be_answered:
        text += f"\n-# {price}"
    return [text, *in_rows([*disabling(controls, blocked), *to_read])]


def _roster(data: ConsoleData) -> list[str]:
    """A line for each character who is here, one for everyone who is away, and one for each contractor."""
    crew = data.record.crew
    lines = [described(crew, character) for character in crew.present]
    away = [*(character.name for character in crew.characters if character.away), *data.absent_players]
    if away:  # Job done pays in one tap, so it must be in sight that someone would be left out
        lines.append(f"**{absentees([plain(name) for name in away])}** · away")
    lines += [_with_its_trait(crew, contractor) for contractor in crew.contractors]
    return lines


def _blocks(data: ConsoleData) -> list[list[Part]]:
    """The open things and then the roster, as groups of parts that must stay on one page."""
    record = data.record
    obstacles = Obstacles(record.crew)
    open_blocks = []
    for shown in with_distinct_controls(record, record.crew.open_in_pieces):
        open_blocks.append(_open_thing(record, shown, obstacles))
    roster_blocks: list[list[Part]] = [[line] for line in _roster(data)]
    if open_blocks and roster_blocks:
        roster_blocks[0].insert(0, Divider())
    return open_blocks + roster_blocks


def _pages(data: ConsoleData) -> list[_Page]:
    pages = [_Page()]
    for block in _blocks(data):
        longer = pages[-1].followed_by(block)
        if longer.fits:
            pages[-1] = longer
        else:
            # Every page already has a divider above its first block.
            pages.append(_Page([part for part in block if not isinstance(part, Divider)]))
    return pages
