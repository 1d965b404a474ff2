"""What the Warden wrote last. A correction is no event, so the story is told as if it had always read that way."""

from dataclasses import dataclass, field, replace

from bot.records import Logged
from bot.rules.actions.creditor import is_a_respelling
from bot.rules.state.crew import Crew
from bot.rules.state.events import Added, Changed
from bot.rules.state.things import Condition, Contractor, Job

_POLICY = "policy"  # stands for the present creditor, who has no id


@dataclass
class _Description:
    """A job's brief, a contractor's flaw, an agent's habit or a creditor's policy."""

    thing_id: str
    told_in: int  # the entry that brought in whatever it describes, or that named it
    text: str | None = None


@dataclass
class LastWords:
    """Give `note` each entry that stands, oldest first. It then knows how each of them should be told."""

    _spellings: dict[int, str] = field(default_factory=dict)  # by the entry that named a creditor
    _newest_creditor: int | None = None  # the latest of those entries
    _descriptions: dict[str, _Description] = field(default_factory=dict)  # by thing id
    _by_entry: dict[int, list[_Description]] = field(default_factory=dict)

    def note(self, logged: Logged) -> None:
        self._note_the_creditor(logged)
        for event in logged.entry.events:
            match event:
                case Added(thing=Job(id=thing_id, brief=text) | Contractor(id=thing_id, flaw=text)):
                    self._introduce(thing_id, logged.number, text)
                case Changed(field="title", id=str(thing_id), thing=Job(unnamed_row=str(), brief=text)):
                    self._introduce(thing_id, logged.number, self._text_of(thing_id, otherwise=text))
                case Changed(field="note", id=str(thing_id), thing=Condition(kind="chaperone")):
                    self._introduce(thing_id, logged.number, None)
        for change in logged.entry.all(Changed):
            described = self._descriptions.get(change.id or change.field)
            if described and change.field in ("brief", "flaw", "habit", "policy"):
                described.text = str(change.after) if change.after else None

    def respelled(self, logged: Logged) -> Logged:
        """Return the entry with any creditor that it names spelled as they were last."""
        change = logged.entry.change_to("creditor")
        if change is None or logged.number not in self._spellings:
            return logged
        respelled = replace(change, after=self._spellings[logged.number])
        events = tuple(respelled if event is change else event for event in logged.entry.events)
        return logged._replace(entry=replace(logged.entry, events=events))

    def descriptions(self, number: int, crew: Crew) -> list[str]:
        """Return the last words on whatever that entry brought in, unless the crew still has it."""
        texts = []
        for described in self._by_entry.get(number, []):
            is_current = self._descriptions[described.thing_id] is described
            if described.thing_id == _POLICY:
                is_told_here = not (is_current and described.text == crew.policy)
            else:
                is_told_here = is_current and described.thing_id not in crew.things
            if described.text and is_told_here:
                texts.append(described.text)
        return texts

    def _note_the_creditor(self, logged: Logged) -> None:
        change = logged.entry.change_to("creditor")
        if change is None:
            return
        if not is_a_respelling(logged.entry):
            self._newest_creditor = logged.number
            self._introduce(_POLICY, logged.number, None)
        elif self._newest_creditor is not None:
            self._spellings[self._newest_creditor] = str(change.after)

    def _introduce(self, thing_id: str, number: int, text: str | None) -> None:
        self._descriptions[thing_id] = _Description(thing_id, number, text)
        self._by_entry.setdefault(number, []).append(self._descriptions[thing_id])

    def _text_of(self, thing_id: str, *, otherwise: str | None) -> str | None:
        return self._descriptions[thing_id].text if thing_id in self._descriptions else otherwise
