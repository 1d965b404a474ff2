"""The figures of a whole campaign, counted an entry at a time."""

from dataclasses import dataclass, field
from datetime import datetime

from bot.rules.actions.creditor import is_a_respelling
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import FailJob, PayJob, ends_a_job
from bot.rules.rewind.scores import CORRECTIONS
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Departed, Paid, Remarked
from bot.rules.state.model import TRACKS, Track
from bot.rules.text import loose_key
from bot.service.requests import Register
from bot.service.story.evenings import GAP, is_story


@dataclass
class Statement:
    """What a campaign came to. Give `count` each entry that stands, oldest first, and then call `close`."""

    evenings: int = 0
    jobs: int = 0  # that were finished
    failed_jobs: int = 0
    paydays: int = 0  # in credits
    peaks: dict[Track, int] = field(default_factory=lambda: dict.fromkeys(TRACKS, 0))
    checks: int = 0
    failed_checks: int = 0
    creditors: list[str] = field(default_factory=list)
    dead: list[str] = field(default_factory=list)
    days: int = 0  # from the first play to the last, both included
    paid_on_evening: int | None = None  # set if Debt is 0, and a reduction brought it there
    paid_on_day: int | None = None  # set with it
    # A log that was written or cut by hand may lack its start, its actions or its times.
    is_whole: bool = False  # a count of 0 means that nothing of the kind happened
    is_dated: bool = True
    knows_every_payday: bool = True

    _entries: int = 0
    _scores: dict[Track, int] = field(default_factory=dict)  # as the entries so far have left them
    _first_played_at: datetime | None = None
    _last_at: datetime | None = None
    _evening_is_counted: bool = False

    def count(self, entry: Entry) -> None:
        """Add the entry to the figures, and note any sign that the log is incomplete."""
        self._entries += 1
        if self._entries == 1:
            self.is_whole = entry.key == Register.key
        if entry.key is None:
            self.is_whole = False
        if entry.key in (PayJob.key, Payday.key) and not entry.events:
            self.knows_every_payday = False

        self._count_its_evening(entry)
        self._note_its_scores(entry)
        if entry.key == FailJob.key:
            self.failed_jobs += 1
        elif ends_a_job(entry):
            self.jobs += 1
        for event in entry.events:
            match event:
                case Paid(source="payday", total=total):
                    self.paydays += total
                case Checked():
                    self.checks += 1
                    if not event.passed:
                        self.failed_checks += 1
                case Departed(name=name, fate="died"):
                    self.dead.append(name)
        if change := entry.change_to("creditor"):
            self._note_creditor(change.before)
            if is_a_respelling(entry) and self.creditors:
                self.creditors.pop()
            self._note_creditor(change.after)

    def close(self, crew: Crew) -> None:
        """Add what only the crew can tell, such as a creditor who never changed."""
        self._note_creditor(crew.creditor)
        for track in TRACKS:
            self.peaks[track] = max(self.peaks[track], self._scores.get(track, 0), crew.score(track))
        if crew.debt:
            self.paid_on_evening = None

    def _count_its_evening(self, entry: Entry) -> None:
        """An evening counts once it has some play. Registering, importing and tidying the books are none."""
        if entry.at:
            if self._last_at and abs(entry.at - self._last_at) >= GAP:
                self._evening_is_counted = False
            self._last_at = entry.at
        is_play = is_story(entry) or entry.first(Checked) is not None
        if not is_play:
            return
        if entry.at is None:
            self.is_dated = False
        else:
            self._first_played_at = self._first_played_at or entry.at
            self.days = max(self.days, (entry.at - self._first_played_at).days + 1)
        if not self._evening_is_counted:
            self.evenings += 1
            self._evening_is_counted = True

    def _note_its_scores(self, entry: Entry) -> None:
        for track in TRACKS:
            self._note_its_score(entry, track)
        if entry.moved("debt"):
            is_paid_in_full = Remarked(remark="paid_in_full") in entry.events
            self.paid_on_evening = self.evenings if is_paid_in_full else None
            self.paid_on_day = self.days

    def _note_its_score(self, entry: Entry, track: Track) -> None:
        """A score is a peak only once play has used it. One that is corrected before then was a slip of the thumb."""
        after = entry.score(track)
        if after is None:
            return
        before = self._scores.get(track, entry.score_before(track))
        self._scores[track] = after

        if any(check.track == track for check in entry.all(Checked)):
            self.peaks[track] = max(self.peaks[track], before, after)
        elif after != before and entry.key != CORRECTIONS[track]:
            self.peaks[track] = max(self.peaks[track], before, entry.score_before(track))

    def _note_creditor(self, name: object) -> None:
        if not isinstance(name, str):
            return
        if self.creditors and loose_key(self.creditors[-1]) == loose_key(name):
            self.creditors.pop()  # the same creditor, perhaps spelled better
        self.creditors.append(name)
