"""A log as it would read if whatever was undone or taken back had never been entered.

The chart, the statement and the wiki page all tell this log. Say Debt was 3, then 5 was added, a job paid off 6, and
the 5 was taken back. Here the job takes Debt from 3 to 0, where the ledger has it going from 8 to 2.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.records import Logged
from bot.rules.actions.catalog import kind_of
from bot.rules.actions.creditor import EditCrew, NameCreditor
from bot.rules.actions.jobs import EditJob, ends_a_job
from bot.rules.rewind.scores import score_after
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added, Changed, Remarked, Removed, Rewound
from bot.rules.state.model import TRACKS, Track
from bot.rules.state.things import Job

_PAID_IN_FULL = Remarked(remark="paid_in_full")
_ARGUMENT_THAT_NAMES_A_CREDITOR = {NameCreditor.key: "name", EditCrew.key: "creditor"}


def what_stands(log: Iterable[Logged]) -> Iterator[Logged]:
    """Yield the entries that stand, with the scores and the creditor that they would have had. Oldest comes first."""
    books = _Books()
    for logged in log:
        if logged.undone or logged.entry.first(Rewound) is not None:
            books.pass_over(logged)
        else:
            yield logged._replace(entry=books.restated(logged.entry))


class _Books:
    """The few figures that a crew which made only the standing entries would have by now."""

    def __init__(self) -> None:
        self._scores: dict[Track, int] = {}
        self._logged_scores: dict[Track, int] = {}  # as the ledger has them at the same point
        self._worths: dict[str, int] = {}  # of the open jobs, by id
        self._creditor: str | None = None
        self._knows_the_creditor = False  # only an entry that changes the creditor shows who it was before
        # The entries that the ledger's figures include here though they will not stand, or the other way round.
        self._out_of_step: set[int] = set()

    def pass_over(self, logged: Logged) -> None:
        """Take note of an entry that does not stand, or of a rewind. Neither changes these books."""
        entry = logged.entry
        self._learn_the_start_from(entry)
        self._note_logged_scores(entry)
        rewound = entry.first(Rewound)
        number = logged.number
        if rewound:
            number = rewound.had_taken_back or rewound.number
        self._out_of_step.symmetric_difference_update([number])  # each rewind of an entry reverses the one before
        if not self._out_of_step:
            self._scores = dict(self._logged_scores)  # the ledger is right again, however little an old entry kept

    def restated(self, entry: Entry) -> Entry:
        """Apply a standing entry, and return it with the figures that it then has."""
        self._learn_the_start_from(entry)
        worth = self._worth_of_its_job(entry)
        self._note_worths(entry)
        restated = self._with_its_creditor(entry)
        for track in TRACKS:
            logged_score = entry.score(track)
            if logged_score is None:
                continue
            before = self._scores[track]
            after = logged_score
            if self._out_of_step:
                moved = logged_score - self._logged_scores[track]
                after = score_after(entry, track, before, moved=moved, worth=worth)
                restated = _with_score(restated, track, before, after)
            self._scores[track] = after
        self._note_logged_scores(entry)
        return restated

    def _learn_the_start_from(self, entry: Entry) -> None:
        """The first entry that mentions a figure shows what it was at the start, whether or not that entry stands."""
        for track in TRACKS:
            score = entry.score(track)
            if score is not None and track not in self._scores:
                self._scores[track] = entry.score_before(track)
                self._logged_scores[track] = entry.score_before(track)
        change = entry.change_to("creditor")
        if change and not self._knows_the_creditor:
            self._creditor = str(change.before) if change.before else None
            self._knows_the_creditor = True

    def _note_logged_scores(self, entry: Entry) -> None:
        for track in TRACKS:
            score = entry.score(track)
            if score is not None:
                self._logged_scores[track] = score

    def _worth_of_its_job(self, entry: Entry) -> int | None:
        """Return the worth of the job that the entry finished, which an edit that is taken back may have changed."""
        if not ends_a_job(entry) or entry.title:  # format 1 did not keep a worth
            return None
        given = entry.number_given("worth")
        if given is not None:
            return given
        for removed in entry.all(Removed):
            if isinstance(removed.thing, Job):
                return self._worths.get(removed.thing.id, removed.thing.worth)
        return 1  # a job that was never listed

    def _note_worths(self, entry: Entry) -> None:
        for event in entry.events:
            match event:
                case Added(thing=Job(id=job_id, worth=worth)):
                    self._worths[job_id] = worth
                case Removed(thing=Job(id=job_id)):
                    self._worths.pop(job_id, None)
        # An edit to the worth that the ledger already had leaves no event, so its argument is read instead.
        worth_given = entry.number_given("worth")
        target = entry.argument("target")
        if entry.key == EditJob.key and worth_given is not None and isinstance(target, dict):
            self._worths[str(target.get("id"))] = worth_given

    def _with_its_creditor(self, entry: Entry) -> Entry:
        """Return the entry with any change of creditor that it makes starting from the creditor in these books."""
        change = entry.change_to("creditor")
        named: object = change.after if change else None
        if entry.key in _ARGUMENT_THAT_NAMES_A_CREDITOR and not change:  # the ledger had that creditor already
            named = entry.argument(_ARGUMENT_THAT_NAMES_A_CREDITOR[entry.key])
        if not isinstance(named, str) or not self._knows_the_creditor:
            return entry
        before = self._creditor
        self._creditor = named
        return _with_change(entry, "creditor", before, named)


def _with_change(entry: Entry, field: str, before: str | int | None, after: str | int) -> Entry:
    """Return the entry with that change to a field of the crew's, in place of the one that it logged."""
    logged_change = entry.change_to(field)
    events = [event for event in entry.events if event is not logged_change]
    # An entry that did nothing but move a score keeps that event, so that the story can say that the score stayed.
    is_its_only_event = field in TRACKS and logged_change is not None and not events
    if before != after or is_its_only_event:
        events.append(Changed(field=field, before=before, after=after))
    return replace(entry, events=tuple(events))


def _with_score(entry: Entry, track: Track, before: int, after: int) -> Entry:
    """Return the entry as moving that score from `before` to `after`. A check keeps its score, and so its verdict."""
    entry = _with_change(entry, track, before, after)
    if track == "outlaw":
        return replace(entry, outlaw=after)
    events = [event for event in entry.events if event != _PAID_IN_FULL]
    kind = kind_of(entry)
    is_a_reduction = kind is not None and not kind.bookkeeping  # a correction pays nothing off
    if is_a_reduction and before > 0 and after == 0:
        events.append(_PAID_IN_FULL)
    return replace(entry, debt=after, events=tuple(events))
