"""The campaign in sentences, which the recap, the wiki page and the log share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from bot.records import Logged
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.roster import AddCharacter
from bot.rules.credits import cr
from bot.rules.losses import credits_lost
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.model import TRACKS
from bot.rules.state.things import Condition, Fine, Job, Matter, Thing
from bot.service.evenings import Evening, Reversal, answered_calls
from bot.views.markup import plain, some_of
from bot.views.words import facts
from bot.views.words.clauses import OUR_SUBJECTS, Clause, clauses
from bot.views.words.titles import named, rose_or_fell, title_of

# The others say how far it moved, or have no effect on it.
_MOVES_OUTLAW_BY_THE_WAY = ("finish_leave", "pay_at_office", "pay_now", "resist_arrest", "shadow_job")
_LIFTS_AS_ITS_POINT = ("count_as_reduced", "dismiss", "lift_condition")


def lines(evening: Evening, originals: Mapping[int, Entry]) -> list[str]:
    alike = ((text, len(list(run))) for text, run in groupby(line(told, originals) for told in evening.told))
    return [text if times == 1 else f"{text} (×{times})" for text, times in alike]


def line(told: Sequence[Logged] | Reversal, originals: Mapping[int, Entry]) -> str:
    if isinstance(told, Reversal):
        return _reversal(told, originals.get(told.number))
    scene = [logged.entry for logged in told]
    return f"Later taken back: {sentence(scene, opening=False)}" if told[0].undone else sentence(scene)


def sentence(scene: Sequence[Entry], *, opening: bool = True) -> str:
    first, *rest = _main(scene, opening=opening)
    moves = [rose_or_fell(by) for one in scene if one.key in _MOVES_OUTLAW_BY_THE_WAY and (by := one.moved("outlaw"))]
    after = [*rest, *(words for entry in scene for words in _aftermath(entry))]
    after += [f"Outlaw {', then '.join(moves)}"] if moves else []
    return " ".join(map(_with_a_stop, [_with_reasons(first, scene), *after]))


def standing(evening: Evening) -> str:
    known = ((track.title(), scores) for track in TRACKS if (scores := evening.standing(track)))
    return " · ".join(f"**{name} {now if then == now else f'{then} → {now}'}**" for name, (then, now) in known)


def still_open(thing: Thing) -> str:
    match thing:
        case Condition(terms=terms):
            return f"{plain(named(thing))}, until {terms.ends}"
        case Fine(amount=amount, pay_now=on_the_spot):
            return f"A fine of {cr(amount)}" if on_the_spot else f"A ticket for {cr(amount)}"
        case Job(title=title, worth=worth):
            return f"{plain(title)}, worth {worth}"
        case Matter(kind="note", note=str(note)):
            return f"*{plain(note)}*"
    return plain(thing.label)


def _main(scene: Sequence[Entry], *, opening: bool) -> list[str]:
    """A sentence for each subject in turn, with no full stop."""
    # A call that was answered adds only its reason.
    entries = scene[1:] if len(scene) > 1 and scene[0].key == CallCheck.key else scene
    told = [one for place, entry in enumerate(entries) for one in clauses(entry, answering=place > 0)]
    if not told:
        return [plain(title_of(scene[0])) + (f": {rows}" if (rows := facts.rows(scene[0])) else "")]
    if all(entry.key == AddCharacter.key for entry in scene):
        told = [Clause(some_of([one.subject for one in told]), told[0].did)]
    sentences: list[str] = []
    for subject, alike in groupby(told, lambda one: one.subject):
        *first, last = (one.did for one in alike)
        is_capital = subject in OUR_SUBJECTS and (opening or bool(sentences))
        who = subject[0].upper() + subject[1:] if is_capital else subject
        sentences.append(f"{who} {', '.join([*first, f'and {last}' if first else last])}")
    return sentences


def _with_reasons(text: str, scene: Sequence[Entry]) -> str:
    """What people typed is quoted whole, and never bent into the grammar."""
    typed = dict.fromkeys(filter(None, (words for entry in scene for words in _typed(entry))))
    quoted = "; ".join(f"*{plain(words)}*" for words in typed)
    return text if not typed else f"{text} ({quoted})" if ": " in text else f"{text}: {quoted}"


def _typed(entry: Entry) -> Iterator[str | None]:
    yield entry.reason
    yield from (one.note for one in entry.all(ev.Noted))
    yield from (call.note for call in answered_calls(entry))


def _with_a_stop(text: str) -> str:
    return text if re.search(r"""[.!?…]["'”*]*$""", text) else f"{text}."


def _aftermath(entry: Entry) -> Iterator[str]:
    if lost := credits_lost(entry):
        yield f"{cr(lost)} was lost"
    if ev.Remarked(remark="paid_in_full") in entry.events:
        yield "The Debt was paid in full"
    if entry.key not in _LIFTS_AS_ITS_POINT and (lifted := facts.lifted(entry)):
        yield f"{some_of(lifted, 4).replace('**', '')} {'were' if len(lifted) > 1 else 'was'} lifted"


def _reversal(reversal: Reversal, original: Entry | None) -> str:
    by, told = reversal.by.entry, clauses(original, answering=False) if original else []
    text = f"The Warden {'took' if reversal.undone else 'put'} back an earlier entry"
    if original and told:
        text += f", in which {_with_reasons(_main([original], opening=False)[0], [original])}"
    elif original:
        text += f" ({plain(title_of(original))})"
    moved = [track for track in TRACKS if by.moved(track) and track.title() not in (one.subject for one in told)]
    after = [f"{track.title()} {rose_or_fell(by.moved(track))}" for track in moved]
    return " ".join(map(_with_a_stop, [text, *after, *([f"Why: *{plain(by.reason)}*"] if by.reason else [])]))
