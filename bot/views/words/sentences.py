"""The campaign in sentences, which the recap, the wiki page and the log share.

A scene is an entry together with the later entries that answer it, such as a fine and its payment.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.records import Logged
from bot.rules.actions.catalog import kind_of
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.roster import AddCharacter
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.losses import credits_lost
from bot.rules.state.model import TRACKS
from bot.rules.state.things import Condition, Fine, Job, Matter, Thing
from bot.service.story.evenings import Evening, Reversal, answered_calls
from bot.views.markup import plain, some_of
from bot.views.words import facts
from bot.views.words.clauses import OUR_SUBJECTS, Clause, clauses
from bot.views.words.titles import named, rose_or_fell, title_of

# The clauses of these actions say how Outlaw moved. Any other gets a sentence for that, such as "Outlaw rose by 1".
_SAYS_HOW_OUTLAW_MOVED = ("add_outlaw", "reduce_outlaw", "set_outlaw", "take_outlaw")
# The clauses of these actions name the conditions that were lifted, so no further sentence does.
_NAMES_WHAT_IT_LIFTS = ("count_as_reduced", "dismiss", "lift_condition")

_ENDS_WITH_A_STOP = re.compile(r"""[.!?…]["'”*]*$""")  # a closing quote or italics may follow the stop


def lines(evening: Evening, originals: Mapping[int, Entry]) -> list[str]:
    """A line for each scene or reversal of the evening. Equal lines in a row become one, which ends like "(×3)"."""
    every_line = [_line(part, originals) for part in evening.parts]
    merged = []
    for text, repeats in groupby(every_line):
        times = len(list(repeats))
        merged.append(text if times == 1 else f"{text} (×{times})")
    return merged


def _line(part: Sequence[Logged] | Reversal, originals: Mapping[int, Entry]) -> str:
    """One scene or reversal in words. `originals` has the entries that were reversed, by number."""
    if isinstance(part, Reversal):
        return _reversal(part, originals.get(part.number))
    scene = [logged.entry for logged in part]
    if part[0].undone:
        return f"Later taken back: {sentence(scene, capitalize=False)}"
    if wrote := scene[0].first(ev.Wrote):
        # A bullet point has only one line, so slashes mark the letter's breaks.
        paragraphs = [plain(paragraph) for paragraph in wrote.paragraphs]
        return f"{sentence(scene)} *{' / '.join(paragraphs)}*"
    return sentence(scene)


def sentence(scene: Sequence[Entry], *, capitalize: bool = True) -> str:
    """The scene in one sentence or a few: what was done and why, then its side effects."""
    first, *rest = _main_sentences(scene, _clauses_of(scene), capitalize=capitalize)
    sentences = [_with_reasons(first, scene), *rest]
    for entry in scene:
        sentences.extend(_side_effects(entry))
    if moves := _unmentioned_outlaw_moves(scene):
        sentences.append(f"Outlaw {', then '.join(moves)}")
    return _paragraph(sentences)


def standing(evening: Evening) -> str:
    """How the scores went over the evening, such as "**Debt 3 → 5** · **Outlaw 0**"."""
    parts = []
    for track in TRACKS:
        scores = evening.standing(track)
        if scores is None:
            continue
        at_start, at_end = scores
        if at_start == at_end:
            parts.append(f"**{track.title()} {at_end}**")
        else:
            parts.append(f"**{track.title()} {at_start} → {at_end}**")
    return " · ".join(parts)


def still_open(thing: Thing) -> str:
    """The thing's line under the recap's heading "Still open"."""
    match thing:
        case Condition(terms=terms):
            return f"{plain(named(thing))}, until {terms.ends}"
        case Fine(amount=amount, pay_now=on_the_spot):
            return f"A fine of {cr(amount)}" if on_the_spot else f"A ticket for {cr(amount)}"
        case Job(title=title, worth=worth, shadow=True):
            return f"{plain(title)}, shadow work worth {worth}"
        case Job(title=title, worth=worth):
            return f"{plain(title)}, worth {worth}"
        case Matter(kind="note", note=str(note)):
            return f"*{plain(note)}*"
    return plain(thing.label)


def _main_sentences(scene: Sequence[Entry], scene_clauses: list[Clause], *, capitalize: bool) -> list[str]:
    """A sentence for each subject in turn, with no full stop. `capitalize` applies only to the first."""
    if not scene_clauses:
        return [_title_and_rows(scene[0])]
    if all(entry.key == AddCharacter.key for entry in scene):  # "Ada and Brann joined the crew"
        everyone = some_of([clause.subject for clause in scene_clauses])
        scene_clauses = [Clause(everyone, scene_clauses[0].did)]
    sentences: list[str] = []
    for subject, its_clauses in groupby(scene_clauses, key=lambda clause: clause.subject):
        is_first = not sentences
        if subject in OUR_SUBJECTS and (capitalize or not is_first):
            subject = subject[0].upper() + subject[1:]
        deeds = [clause.did for clause in its_clauses]
        if len(deeds) > 1:
            deeds[-1] = f"and {deeds[-1]}"
        sentences.append(f"{subject} {', '.join(deeds)}")
    return sentences


def _clauses_of(scene: Sequence[Entry]) -> list[Clause]:
    # Once a called check has been rolled, the roll is the story, and the call adds only its reason.
    if len(scene) > 1 and scene[0].key == CallCheck.key:
        scene = scene[1:]
    found = []
    for position, entry in enumerate(scene):
        found.extend(clauses(entry, answers_earlier_clause=position > 0))
    return found


def _title_and_rows(entry: Entry) -> str:
    """What is said of an entry that has no clauses."""
    title = plain(title_of(entry))
    rows = facts.rows(entry)
    return f"{title}: {rows}" if rows else title


def _with_reasons(text: str, scene: Sequence[Entry]) -> str:
    """The text, then the scene's reasons and notes. What people typed is quoted whole, and never bent into grammar."""
    reasons = []
    for entry in scene:
        for reason in _reasons_and_notes(entry):
            if reason not in reasons:
                reasons.append(reason)
    if not reasons:
        return text
    quoted = "; ".join(f"*{plain(reason)}*" for reason in reasons)
    if ": " in text:  # a second colon would read badly
        return f"{text} ({quoted})"
    return f"{text}: {quoted}"


def _reasons_and_notes(entry: Entry) -> Iterator[str]:
    if entry.reason:
        yield entry.reason
    for noted in entry.all(ev.Noted):
        yield noted.note
    for call in answered_calls(entry):
        if call.note:
            yield call.note


def _paragraph(sentences: Iterable[str]) -> str:
    """Joins the sentences, giving a full stop to each that needs one."""
    return " ".join(_with_a_stop(text) for text in sentences)


def _with_a_stop(text: str) -> str:
    return text if _ENDS_WITH_A_STOP.search(text) else f"{text}."


def _side_effects(entry: Entry) -> Iterator[str]:
    """A sentence for each thing that the entry did besides what its clauses say."""
    if lost := credits_lost(entry):
        yield f"{cr(lost)} was lost"
    if ev.Remarked(remark="paid_in_full") in entry.events:
        yield "The Debt was paid in full"
    lifted = facts.lifted(entry)
    if lifted and entry.key not in _NAMES_WHAT_IT_LIFTS:
        conditions = some_of(lifted, 4).replace("**", "")
        verb = "were" if len(lifted) > 1 else "was"
        yield f"{conditions} {verb} lifted"


def _unmentioned_outlaw_moves(scene: Sequence[Entry]) -> list[str]:
    """Each move of Outlaw that the scene's clauses leave out, such as "rose by 1". Steps one way are added up."""
    untold = [entry for entry in scene if kind_of(entry) and entry.key not in _SAYS_HOW_OUTLAW_MOVED]
    steps = [entry.moved("outlaw") for entry in untold if entry.moved("outlaw")]
    return [rose_or_fell(sum(run)) for _, run in groupby(steps, key=lambda step: step > 0)]


def _reversal(reversal: Reversal, original: Entry | None) -> str:
    """Says that the Warden took back, or put back, the `original` entry from an earlier evening."""
    verb = "took" if reversal.undone else "put"
    opening = f"The Warden {verb} back an earlier entry"
    original_clauses = clauses(original, answers_earlier_clause=False) if original else []
    if original and original_clauses:
        what_happened = _main_sentences([original], original_clauses, capitalize=False)[0]
        opening += f", in which {_with_reasons(what_happened, [original])}"
    elif original:
        opening += f" ({plain(title_of(original))})"

    sentences = [opening]
    reversing_entry = reversal.by.entry
    # After "in which Outlaw rose by 2", there is no need to add "Outlaw fell by 2".
    subjects_mentioned = [clause.subject for clause in original_clauses]
    for track in TRACKS:
        step = reversing_entry.moved(track)
        if step and track.title() not in subjects_mentioned:
            sentences.append(f"{track.title()} {rose_or_fell(step)}")
    if reversing_entry.reason:
        sentences.append(f"Why: *{plain(reversing_entry.reason)}*")
    return _paragraph(sentences)
