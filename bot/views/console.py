"""The console: a crew's standing, everything it has open, and the way in to everything else."""

from dataclasses import dataclass, field

from bot.records import CrewRecord
from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.state.model import MAX_SCORE, TRACKS, Track
from bot.rules.state.things import Thing
from bot.rules.tables.odds import failure_percent
from bot.service.use_cases.reports import ConsoleData
from bot.views.buttons import answers
from bot.views.buttons.card import unavailable
from bot.views.markup import clip, plain, some_of
from bot.views.message import Button, Control, Divider, Part, Reply, in_rows
from bot.views.pages import page_buttons
from bot.views.verbs import Verb, custom_id
from bot.views.words import prices
from bot.views.words.books import described

# Discord allows 40 components and 4,000 characters. The rest is for what every page has.
_MAX_COMPONENTS = 25
_MAX_TEXT = 3300
_CELLS = 10


@dataclass
class _Page:
    parts: list[Part] = field(default_factory=list)

    def followed_by(self, parts: list[Part]) -> "_Page":
        """Lines that follow each other share one component."""
        if self.parts and isinstance(last := self.parts[-1], str) and isinstance(first := parts[0], str):
            return _Page([*self.parts[:-1], f"{last}\n{first}", *parts[1:]])
        return _Page([*self.parts, *parts])

    @property
    def fits(self) -> bool:
        components = sum(1 + len(part) if isinstance(part, list) else 1 for part in self.parts)
        text = sum(len(part) for part in self.parts if isinstance(part, str))
        return components <= _MAX_COMPONENTS and text <= _MAX_TEXT


def console(data: ConsoleData, page_number: int = 1, *, pinned: bool = False) -> Reply:
    record, pages = data.record, _pages(data)
    number = min(page_number, len(pages))
    body = pages[number - 1].parts
    paging = page_buttons(number, len(pages), lambda to: custom_id(Verb.CONSOLE_PAGE, record.id, to))
    notes = [f"Page {number} of {len(pages)}"] if len(pages) > 1 else []
    notes.append(f"{'Live, as' if pinned else 'As'} of #{record.revision}")
    layout = [_standing(record), *([Divider(), *body] if body else []), *in_rows(paging), *_buttons(record)]
    return Reply(layout=[*layout, f"-# {' · '.join(notes)}"])


def console_button(crew_id: str) -> Button:
    return Button("Console", custom_id(Verb.CONSOLE, crew_id))


def _standing(record: CrewRecord) -> str:
    crew = record.crew
    facts = ["Retired"] if record.retired else []
    if crew.creditor:
        facts.append(f"Creditor: {plain(crew.creditor)}")
    if crew.purse and crew.house_rules.track_credits:
        facts.append(f"Purse: {cr(crew.purse)}")
    about = [f"-# {' · '.join(facts)}"] if facts else []
    return "\n".join([f"### {plain(crew.name)}", *about, *(_gauge(crew, track) for track in TRACKS)])


def _gauge(crew: Crew, track: Track) -> str:
    score = crew.score(track)
    filled = _CELLS if score == MAX_SCORE else min((score + 1) // 2, _CELLS - 1)  # empty only at 0, full only at 20
    # The words come first, or a screen reader would read out ten blocks before each score.
    bar = "█" * filled + "░" * (_CELLS - filled)
    return f"**{track.title()} {score}** · {failure_percent(score)} to fail `{bar}`"


def _buttons(record: CrewRecord) -> list[Part]:
    recap = Button("Recap", custom_id(Verb.RECAP, record.id))
    crew, me, warden = (
        Button(name.title(), custom_id(Verb.OPEN_CARD, record.id, name)) for name in ("crew", "me", "warden")
    )
    if record.retired:
        return [[crew, recap]]
    return [[answers.DEBT_CHECK.button(record), answers.OUTLAW_CHECK.button(record)], [crew, me, warden, recap]]


def _open_thing(record: CrewRecord, thing: Thing, controls: list[Control], obstacles: answers.Obstacles) -> list[Part]:
    line = described(record.crew, thing)
    if record.retired or not controls:
        return [line]
    blocked = obstacles.of(thing)
    notes = [unavailable([spec], refusal) for spec, refusal in blocked.items()]
    price = prices.of_answering(record.crew, thing, odds=True)
    if price and len(blocked) < len(controls):
        notes.append(price)
    return ["\n-# ".join([line, *notes]), *in_rows(answers.disabling(controls, blocked))]


def _roster(data: ConsoleData) -> list[str]:
    crew = data.record.crew
    lines = [described(crew, character) for character in crew.characters]
    if data.absent_players:  # Job done pays in one tap, so whoever it would leave out must be in sight
        lines.append(f"**{some_of([plain(clip(name, 32)) for name in data.absent_players])}** · away")
    return lines + [described(crew, contractor) for contractor in crew.contractors]


def _pages(data: ConsoleData) -> list[_Page]:
    record, crew = data.record, data.record.crew
    obstacles = answers.Obstacles(crew)
    blocks = [
        _open_thing(record, thing, controls, obstacles)
        for thing, controls in answers.told_apart(record, crew.open_in_pieces)
    ]
    for index, line in enumerate(_roster(data)):
        blocks.append([Divider(), line] if index == 0 and blocks else [line])
    pages = [_Page()]
    for block in blocks:
        longer = pages[-1].followed_by(block)
        if longer.fits:
            pages[-1] = longer
        else:
            pages.append(_Page([part for part in block if not isinstance(part, Divider)]))
    return pages
