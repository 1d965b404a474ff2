"""Reversing a logged action: the last one by undo, or an older one alone by taking it back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.rules.actions.debt import SetDebt
from bot.rules.actions.outlaw import SetOutlaw
from bot.rules.actions.purse import SetCredits
from bot.rules.actions.roster import EditCharacter
from bot.rules.actions.warden import barred_port
from bot.rules.engine.naming import need_free_name
from bot.rules.refusal import Refusal
from bot.rules.state.changes import differences
from bot.rules.state.crew import MAX_CHARACTERS, MAX_CONTRACTORS, MAX_OPEN, Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed, Drawn, Remarked, Repeated, Rested
from bot.rules.state.model import MAX_CREDITS, MAX_SCORE, MAX_STRESS
from bot.rules.state.things import ARRESTS, SINGLE, Character, Condition, Contractor, Leave, Matter, Thing, Until

# The numbers that move back by what an entry moved them: what each is called, and its highest value.
_NUMBERS = {
    "debt": ("Debt", MAX_SCORE),
    "outlaw": ("Outlaw", MAX_SCORE),
    "purse": ("the purse", MAX_CREDITS),
    "stress": ("Stress", MAX_STRESS),
    "min_stress": ("Minimum Stress", MAX_STRESS),
    "credits": ("credits", MAX_CREDITS),
    "vouchers": ("vouchers", MAX_CREDITS),
}
_TAPPED = ("stress", "away")  # what quiet taps change between the snapshots that undo keeps


def undone(now: Crew, before: Crew, entry: Entry) -> Crew:
    """The crew as it was `before` the entry, keeping the taps on Stress and attendance that came after."""
    restored = before.with_settings_of(now)
    current = {one.id: one for one in now.characters}
    for was, made in zip(before.characters, _as_logged(before, entry), strict=True):
        if one := current.get(was.id):
            stress = min(max(was.stress + one.stress - made["stress"], was.min_stress), MAX_STRESS)
            away = was.away if one.away == made["away"] else one.away
            restored = restored.with_thing(replace(was, stress=stress, away=away))
    return restored


def _as_logged(before: Crew, entry: Entry) -> list[dict[str, Any]]:
    """Each character's Stress and attendance just after the entry. Format 1 has no ids, but names are unique."""
    logged = {(change.subject, change.field): change.after for change in entry.all(Changed)}
    return [
        {field: logged.get((one.name, field), getattr(one, field)) for field in _TAPPED} for one in before.characters
    ]


def taken_back(now: Crew, before: Crew, entry: Entry, next_snapshot: Crew, later: Mapping[int, Entry]) -> Crew:
    """Today's crew with that entry alone reversed. `later` holds the entries after it that still stand."""
    after = next_snapshot
    for was, made in zip(before.characters, _as_logged(before, entry), strict=True):
        if isinstance(one := after.things.get(was.id), Character):
            after = after.with_thing(replace(one, **made))
    return _TakingBack(now, before, after, later).result()


@dataclass
class _TakingBack:
    crew: Crew
    before: Crew
    after: Crew
    later: Mapping[int, Entry]

    def result(self) -> Crew:
        debt_was = self.crew.debt
        standing = [d for d in differences(self.before, self.after) if d[0] in ("debt", "outlaw", "purse", "creditor")]
        self.crew = replace(self.crew, **self._reversed(self.crew, standing))
        old, new = self.before.things, self.after.things
        for thing in new.values():
            if thing.id not in old:
                self._close(thing)
            elif thing != old[thing.id]:
                self._change_back(old[thing.id], thing)
        for thing in old.values():
            if thing.id not in new:
                self._reopen(thing)
        self._need_sound()
        if debt_was and not self.crew.debt:
            self._end_conditions_on_debt()
        return self.crew

    def _close(self, thing: Thing) -> None:
        current = self.crew.things.get(thing.id)
        if current is None:
            raise Refusal("**{}** is no longer in the books, so something later depends on it.", thing.label)
        if any(field not in (*_TAPPED, "pay_now") for field, _, _ in differences(thing, current)):
            raise Refusal("**{}** has changed since.", thing.label)
        for number, entry in self.later.items():
            if _relies_on(entry, thing):
                raise Refusal(f"#{number} depends on **{{}}**.", thing.label)
        self.crew = self.crew.without(thing)

    def _change_back(self, was: Thing, made: Thing) -> None:
        changed = differences(was, made)
        current = self.crew.things.get(was.id)
        if current is None and [field for field, _, _ in changed] == ["pay_now"]:
            return  # a fine that has been paid since stays paid
        if current is None:
            raise Refusal("**{}** is no longer in the books, so something later depends on it.", made.label)
        fields = self._reversed(current, changed)
        if isinstance(current, Character):
            stress, minimum = fields.get("stress", current.stress), fields.get("min_stress", current.min_stress)
            if stress < minimum:
                raise Refusal(f"**{{}}**: Stress would be {stress}, below the minimum of {minimum}.", current.name)
        self.crew = self.crew.with_thing(replace(current, **fields))

    def _reversed(self, current: Crew | Thing, changed: list[tuple[str, Any, Any]]) -> dict[str, Any]:
        owner = current if isinstance(current, Thing) else None
        name = owner.label if owner else self.crew.name
        fields = {}
        for field, old, new in changed:
            value = getattr(current, field)
            if field in _NUMBERS:
                words, highest = _NUMBERS[field]
                for number, entry in self.later.items():
                    if _sets(entry, owner, field):
                        raise Refusal(f"#{number} has since set {words} for **{{}}**.", name)
                fields[field] = value - (new - old)
                if not 0 <= fields[field] <= highest:
                    raise Refusal(f"**{{}}**: {words} would be {fields[field]:,}, outside 0–{highest:,}.", name)
            elif value == new or field == "away":
                fields[field] = old
            else:
                raise Refusal("**{}** has changed since.", name if owner else "The creditor")
        return fields

    def _reopen(self, thing: Thing) -> None:
        crew = self.crew
        if isinstance(thing, Condition) and thing.kind != "lockout" and crew.under(thing.kind):
            return  # it has come up again since, and does not stack
        if isinstance(thing, Condition) and thing.kind == "lockout" and thing.note and barred_port(crew, thing.note):
            return
        if isinstance(thing, Matter) and thing.kind in (*SINGLE, *ARRESTS) and crew.waiting(thing.kind):
            raise Refusal("**{}** cannot return, as the crew has another by now.", thing.label)
        if isinstance(thing, Leave) and crew.leave:
            raise Refusal("The crew is on another leave by now.")
        full_roster = isinstance(thing, Character) and len(crew.characters) == MAX_CHARACTERS
        if full_roster or (isinstance(thing, Contractor) and len(crew.contractors) == MAX_CONTRACTORS):
            raise Refusal("The crew has no room for **{}** by now.", thing.label)
        self.crew = crew.with_thing(thing)

    def _need_sound(self) -> None:
        crew = self.crew
        for people in (crew.characters, crew.contractors):
            for one in people:
                need_free_name(people, one)
        for matter in crew.matters:
            if not set(matter.contractors) <= {one.id for one in crew.contractors}:
                raise Refusal("**{}** would concern a contractor who is not on the books.", matter.label)
        if crew.open_count > MAX_OPEN:
            raise Refusal(f"A crew can have at most {MAX_OPEN} things open.")

    def _end_conditions_on_debt(self) -> None:
        """Reaching 0 by any route ends them, except those that the crew already had at Debt 0."""
        for held in self.crew.conditions:
            had_at_zero = self.before.debt == 0 and held in self.before.conditions
            if held.terms.until is not Until.JOB_DONE and not had_at_zero:
                self.crew = self.crew.without(held)


def _is_about(change: Changed, thing: Thing | None) -> bool:
    if thing is None:
        return change.is_about_the_crew
    return change.id == thing.id if change.id else change.subject == thing.label


def _relies_on(entry: Entry, thing: Thing) -> bool:
    """Whether the entry would have gone differently without the thing."""
    if any(_is_about(change, thing) and change.field not in (*_TAPPED, "pay_now") for change in entry.all(Changed)):
        return True
    if any(repeat.thing.id == thing.id for repeat in entry.all(Repeated)):
        return True
    # Format 1 did not record that a condition came up again, but its row's key is the condition's kind.
    if isinstance(thing, Condition) and thing.kind != "lockout":
        return any(row.effect == thing.kind for row in entry.all(Drawn))
    return False


def _sets(entry: Entry, owner: Thing | None, field: str) -> bool:
    """Whether the entry gave that number a new value, where others only move it."""
    if not any(change.field == field and _is_about(change, owner) for change in entry.all(Changed)):
        return False
    arguments = (entry.action and entry.action.arguments) or {}
    if entry.key in (SetDebt.key, SetOutlaw.key, SetCredits.key, EditCharacter.key):
        adjusted = isinstance(arguments.get("amount") or arguments.get("credits"), dict)
        return not (adjusted and field in ("credits", "purse"))
    if field in ("credits", "purse"):
        return any(row.effect == "final_notice" for row in entry.all(Drawn))
    if field == "outlaw":
        return Remarked(remark="new_identity") in entry.events
    return field == "stress" and entry.first(Rested) is not None
