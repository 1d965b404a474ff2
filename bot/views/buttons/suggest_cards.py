"""The Warden's cards for suggestions: what to suggest, one suggestion, and the catches of the open jobs."""

import zlib
from typing import assert_never

from bot.decks import dealing
from bot.decks.suggestions import (
    DECK_FOR_ROW,
    AnySuggestion,
    DeckName,
    SuggestedAgent,
    SuggestedContractor,
    SuggestedCreditor,
    SuggestedJob,
    all_suggestions,
)
from bot.rules.actions.unnamed import unnamed_row
from bot.rules.credits import cr
from bot.rules.engine.naming import distinct
from bot.rules.state.things import Condition, Job, Matter, Thing
from bot.service.use_cases.card_data import CardData
from bot.views.buttons.card_parts import cancel, link
from bot.views.buttons.inputs import ButtonArgs
from bot.views.buttons.suggested import EDIT, USE_IT, WRITE_MY_OWN, Shown
from bot.views.markup import plain, plain_lines, quoted
from bot.views.message import MAX_OPTIONS, Button, Control, Menu, Option, Part
from bot.views.verbs import Verb, custom_id
from bot.views.words.things import row_name

_CATCHES_ON_A_PAGE = 3  # so many fit Discord's 4,000 characters, even at their longest
_SEEDS = 1000  # three digits are all that a custom id has room for


def suggest_card(data: CardData) -> list[Part]:
    """Offers a suggestion for whatever is unnamed, and for a new job."""
    crew = data.record.crew
    parts: list[Part] = ["**Suggest** something. Only you see it, until you use it."]
    unnamed = distinct(thing for thing in crew.open_things if unnamed_row(crew, thing))
    if unnamed:
        options = [Option(row_name(thing), thing.id, _what_it_needs(thing)) for thing in unnamed[:MAX_OPTIONS]]
        parts.append(
            [Menu("For what the dice demanded", custom_id(Verb.CARD, data.record.id, "suggestion", ""), options)]
        )
    parts.append([_new_job(data, "A job", "work"), _new_job(data, "Shadow work", "shadow"), cancel(data, "warden")])
    return parts


def _new_job(data: CardData, label: str, deck: DeckName) -> Button:
    return link(data, label, "suggestion", detail=_first_shown(data, deck).detail)


def _first_shown(data: CardData, deck: DeckName) -> Shown:
    # The idempotency key is new for each drawing, so a checksum of it serves as a random number.
    seed = zlib.crc32(data.idempotency_key.encode()) % _SEEDS
    return Shown.of(dealing.first(deck, data.record.crew.used_suggestions, seed), seed)


def _what_it_needs(thing: Thing) -> str:
    match thing:
        case Job(worth=worth):
            return f"A job worth {worth}"
        case Condition():
            return "An agent"
        case Matter(kind="consolidation"):
            return "A creditor"
    return "A contractor"


def suggestion_card(data: CardData, args: ButtonArgs) -> list[Part]:
    """One suggestion, for the thing in `args.subject` or else as a new job. `args.detail` may say which suggestion."""
    crew = data.record.crew
    thing = crew.things.get(args.subject)
    row = unnamed_row(crew, thing) if thing else None
    if args.subject and row is None:
        return ["That no longer needs a name.", [link(data, "Back", "suggest")]]

    shown = Shown.read(args.detail) if args.detail else None
    if shown is None or shown.key not in all_suggestions():
        shown = _first_shown(data, DECK_FOR_ROW[row] if row else "work")
    suggestion = all_suggestions()[shown.key]
    next_suggestion = dealing.after(suggestion, crew.used_suggestions, shown.seed)

    detail = Shown.of(suggestion, shown.seed).detail
    choices: list[Control] = [
        USE_IT.on_card(data, args.subject, detail),
        EDIT.on_card(data, args.subject, detail),
        link(data, "Another", "suggestion", args.subject, Shown.of(next_suggestion, shown.seed).detail),
    ]
    parts: list[Part] = [_in_words(suggestion, thing)]
    if isinstance(suggestion, SuggestedJob):
        parts.append(f"**The catch:** {_behind_a_spoiler(suggestion.catch)}")
    if isinstance(thing, Job):
        return [*parts, choices, [WRITE_MY_OWN.on_card(data, args.subject, detail), cancel(data, "warden")]]
    return [*parts, [*choices, cancel(data, "warden")]]


def _in_words(suggestion: AnySuggestion, thing: Thing | None) -> str:
    match suggestion:
        case SuggestedJob(title=title, brief=brief):
            lines = [f"### {plain(title)}", _kind_of_job(suggestion, thing), quoted(brief)]
        case SuggestedContractor(name=name, flaw=flaw, salary=salary, loyalty=loyalty):
            lines = [f"### {plain(name)}", f"Contractor · Loyalty {loyalty} · {cr(salary)} a month", quoted(flaw)]
        case SuggestedCreditor(name=name, policy=policy):
            lines = [f"### {plain(name)}", "The new creditor, with a policy", quoted(policy)]
        case SuggestedAgent(name=name, habit=habit):
            lines = [f"### {plain(name)}", "The creditor's agent", quoted(habit)]
        case _:
            assert_never(suggestion)
    return "\n".join(lines)


def _kind_of_job(suggestion: SuggestedJob, thing: Thing | None) -> str:
    if isinstance(thing, Job):
        return f"{plain(thing.title)} · Worth {thing.worth}"
    if suggestion.deck == "shadow":
        return f"Shadow work, paid in kind · Worth {suggestion.worth}"
    return f"Worth {suggestion.worth}"


def _behind_a_spoiler(catch: str) -> str:
    lines = "\n".join(plain_lines(catch))
    return f"||{lines}||"


def catches_card(data: CardData, args: ButtonArgs) -> list[Part]:
    """A few of the open jobs' catches, starting at the position in `args.detail`."""
    jobs = [job for job in data.record.crew.jobs if job.id in data.catches]
    back = link(data, "Back", "warden")
    if not jobs:
        return ["No open job has a catch.", [back]]
    start = int(args.detail or 0)
    if start >= len(jobs):  # jobs have ended since the last page was drawn
        start = 0
    end = start + _CATCHES_ON_A_PAGE

    parts: list[Part] = ["### Catches\nOnly a Warden sees these. Tap one to read it."]
    parts += [f"**{plain(job.title)}**\n{_behind_a_spoiler(data.catches[job.id])}" for job in jobs[start:end]]
    if end < len(jobs):
        parts.append([link(data, "More catches", "catches", detail=end), back])
    else:
        parts.append([back])
    return parts
