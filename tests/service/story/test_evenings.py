import pytest

from bot.rules.actions import contractors, law
from bot.rules.actions.checks import CallCheck
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.state.events import Added, Changed, Kept, LoggedAction, Removed, Saved
from bot.rules.state.things import Fine, Format1Thing, Matter
from bot.service.story.evenings import Reversal, evening_of, gathered, split_into_evenings
from tests.helpers.logs import SECOND, SIX_HOURS, START, debt, entry, log, rewind
from tests.helpers.steps import OUTLAW
from tests.helpers.table import DAY

FINE_ADDED = entry("add_fine", Added(thing=Fine(id="f", amount=500)))
PAYDAY = entry("payday")
PIKE, QUILL = (contractors.Hire(name=name, salary=1500, loyalty=50) for name in ("Pike", "Quill"))
FINED, BRIBE, ARREST = (OUTLAW, 1, 2), (OUTLAW, 6, 4), (OUTLAW, 11)


def told(*entries, **more):
    """Each scene as the numbers of its entries, and each reversal as a few words."""
    return [
        f"reversed {part.number}" if isinstance(part, Reversal) else [logged.number for logged in part]
        for part in evening_of(log(*entries, **more)).parts
    ]


def save(at_stake=True, matter=None):
    return Saved(name="Vic", loyalty=40, face=10, passed=True, at_stake=at_stake, matter=matter)


def opening(kind, matter_id):
    return entry("check", Added(thing=Matter(id=matter_id, kind=kind)), reason="Idle")


@pytest.mark.parametrize(("gap", "lengths"), [(SIX_HOURS - SECOND, [2]), (SIX_HOURS, [1, 1])])
def test_an_evening_ends_at_a_gap_of_six_hours(gap, lengths):
    evenings = split_into_evenings(log(PAYDAY, entry("payday", at=START + gap)))
    assert [len(evening) for evening in evenings] == lengths


def test_an_evening_starts_from_the_score_before_its_first_entry():
    evening = evening_of(log(entry(None), debt("add_debt", 3, 5), debt("reduce_debt", 5, 4)))
    assert (evening.standing("debt"), evening.standing("outlaw")) == ((3, 4), None)


@pytest.mark.parametrize(("at_stake", "scenes"), [(True, [[1]]), (False, [])])
def test_a_loyalty_save_with_no_reason_is_told_only_if_something_was_at_stake(at_stake, scenes):
    assert told(entry("loyalty_save", save(at_stake))) == scenes


@pytest.mark.parametrize(("between", "scenes"), [(PAYDAY, [[1], [2], [3]]), (entry("set_credits"), [[1, 3]])])
def test_an_answer_is_told_with_what_it_answers_only_if_nothing_is_told_in_between(between, scenes):
    assert told(FINE_ADDED, between, entry("pay_now", given={"target": {"id": "f"}})) == scenes


def test_a_scene_has_at_most_four_entries():
    answer = entry("take_ticket", given={"target": {"id": "f"}})
    assert told(FINE_ADDED, *[answer] * 4) == [[1, 2, 3, 4], [5]]


@pytest.mark.parametrize(
    "answer",
    [
        entry("pay_salary", Kept(name="Vic"), given={"target": {"id": "m"}}),
        entry("loyalty_save", save(matter="payroll")),
    ],
)
def test_a_payroll_issue_is_one_scene_even_with_thirty_contractors(answer):
    assert told(opening("payroll", "m"), *[answer] * 30) == [list(range(1, 32))]


@pytest.mark.parametrize(("matter", "scenes"), [("first", [[1], [2], [3]]), ("second", [[1], [2, 3]])])
def test_with_two_headhunters_open_a_save_is_told_only_with_the_one_that_it_names(matter, scenes):
    answer = entry("loyalty_save", save(matter="headhunter"), given={"matter": matter})
    assert told(opening("headhunter", "first"), opening("headhunter", "second"), answer) == scenes


@pytest.mark.parametrize(
    ("lines", "groups"),
    [([1] * 9, [4, 4, 1]), ([1, 4, 1, 3, 1], [1, 1, 2, 1]), ([0, 4, 0], [1]), ([3, 3, 3], [2, 1])],
)
def test_short_evenings_are_gathered_and_a_full_one_stands_alone(lines, groups):
    evenings = [evening_of(log(*[PAYDAY] * count or [entry("set_credits")])) for count in lines]
    assert [len(group) for group in gathered(evenings)] == groups


@pytest.mark.parametrize(
    ("was", "start", "end", "scenes"),
    [("leave", "start_leave", "finish_leave", [[1, 2]]), ("jobs", "add_job", "pay_job", [[1], [2]])],
)
def test_a_leave_from_the_first_release_is_told_with_its_end_and_a_job_is_not(was, start, end, scenes):
    thing = Format1Thing(id="t", words="The Dream", was=was)
    assert told(entry(start, Added(thing=thing)), entry(end, Removed(thing=thing))) == scenes


def test_characters_who_come_aboard_together_share_a_scene_across_bookkeeping():
    added = entry("add_character")
    assert told(PAYDAY, added, entry("add_players"), added) == [[1], [2, 4]]


def test_a_correction_is_told_and_other_bookkeeping_is_not():
    salary, loyalty = (Changed(subject="Vic", field=field, before=10, after=20) for field in ("salary", "loyalty"))
    assert told(entry("edit_contractor", salary), entry("edit_contractor", loyalty)) == [[1]]


def test_a_passed_check_is_told_with_the_call_that_it_answers():
    call = Matter(id="c", kind="debt_call", note="Idle")
    assert told(entry("call_check", Added(thing=call)), entry("check", Removed(thing=call))) == [[1, 2]]


def test_an_evening_that_undid_its_own_first_entry_has_nothing_to_tell():
    assert told(PAYDAY, rewind("undo", 5), first=5, undone=[5]) == []


def test_an_evening_that_reversed_an_earlier_entry_still_leaves_out_what_it_undid_of_its_own():
    entries = rewind("take_back", 2), PAYDAY, rewind("undo", 6)
    assert told(*entries, first=5, undone=[6]) == ["reversed 2"]


@pytest.mark.parametrize(
    ("arguments", "scenes"),
    [({"new_name": "Adah"}, ["reversed 2"]), ({"stress": 4}, []), (None, [])],
)
def test_undoing_an_earlier_edit_is_told_only_if_the_edit_was(arguments, scenes):
    edit = LoggedAction(key="edit_character", arguments=arguments)
    assert told(rewind("undo", 2, action=edit), first=5) == scenes


async def test_a_roll_with_nothing_at_stake_is_told_only_if_it_has_a_reason(books):
    await books.open()
    await books.play(PIKE, (contractors.LoyaltySave(), 10), CallCheck(track="debt"))
    await books.do(contractors.LoyaltySave(), 70, reason="Under fire")
    await books.do(CallCheck(track="outlaw"), reason="Customs")
    assert await books.story() == [
        "The crew hired Pike at 1,500cr a month.",
        "Pike failed a Loyalty save, but stayed: *Under fire*.",
        "The Warden called for an Outlaw Check: *Customs*.",
    ]


async def test_a_scene_ends_after_four_entries(books):
    await books.open(outlaw=20)
    await books.play(ARREST, *[(law.ResistArrest(), 11)] * 3, law.Escape())
    assert [line.count("resisted") for line in await books.story()] == [3, 0]
    assert (await books.story())[1] == "The crew escaped arrest."


async def test_an_earlier_evenings_entry_that_is_undone_and_redone_is_not_news(books):
    await books.open()
    await books.do(AddOutlaw(amount=2))
    books.services.clock.now += DAY
    await books.undo()
    await books.redo()
    await books.do(AddOutlaw(amount=1))
    assert "back an earlier entry" not in await books.recap()
