"""Where an evening ends, which of its entries are told together, and how far back a recap goes."""

from datetime import timedelta

import pytest

from bot.rules.state.events import Added, Changed, Kept, LoggedAction, Removed, Saved
from bot.rules.state.things import Fine, Format1Thing, Matter
from bot.service.story.evenings import Reversal, evening_of, split_into_evenings
from bot.service.use_cases import recaps, reports
from tests.helpers.logs import SECOND, SIX_HOURS, START, debt, entry, log, rewind

FINED = entry("add_fine", Added(thing=Fine(id="f", amount=500)))
PAYDAY = entry("payday")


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


def test_an_answer_is_told_with_what_it_answers_whatever_came_between():
    assert told(FINED, PAYDAY, entry("pay_now", given={"target": {"id": "f"}})) == [[1, 3], [2]]


def test_a_scene_has_at_most_four_entries():
    answer = entry("take_ticket", given={"target": {"id": "f"}})
    assert told(FINED, *[answer] * 4) == [[1, 2, 3, 4], [5]]


@pytest.mark.parametrize(
    "answer",
    [
        entry("pay_salary", Kept(name="Vic"), given={"target": {"id": "m"}}),
        entry("loyalty_save", save(matter="payroll")),
    ],
)
def test_a_payroll_issue_is_one_scene_even_with_thirty_contractors(answer):
    assert told(opening("payroll", "m"), *[answer] * 30) == [list(range(1, 32))]


def test_with_two_headhunters_open_a_save_is_told_with_the_one_that_it_names():
    answer = entry("loyalty_save", save(matter="headhunter"), given={"matter": "first"})
    assert told(opening("headhunter", "first"), opening("headhunter", "second"), answer) == [[1, 3], [2]]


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


def written(day, key="payday"):
    """An entry of a file, made on that day."""
    return {"at": (START + timedelta(days=day)).isoformat(), "action": {"key": key}}


async def recap(books, last=None):
    return await recaps.recap(books.ctx(), await books.record(), last)


async def test_a_recap_of_fewer_than_four_lines_adds_earlier_evenings(books):
    first = [written(0, "register"), written(0), written(0, "add_players")]
    await books.bring_in([*first, *[written(1)] * 4])

    four_lines = await recap(books)
    assert ([len(evening.parts) for evening in four_lines.evenings], four_lines.previous_ends_at) == ([4], 3)
    three_lines = await recap(books, last=6)
    assert ([len(evening.parts) for evening in three_lines.evenings], three_lines.previous_ends_at) == ([1, 3], None)


async def test_an_evening_of_more_than_250_entries_is_told_in_parts(books):
    await books.bring_in([written(0, "register"), *[written(0)] * 250])
    assert (await recap(books, last=250)).previous_ends_at is None
    assert (await recap(books, last=251)).previous_ends_at == 1


async def test_a_button_from_before_a_backup_was_restored_opens_the_newest_page(books):
    await books.bring_in([written(0)] * 7)
    assert (await recap(books, last=99)).last == 8
    page = await reports.log(books.ctx(), await books.record(), 99)
    assert [logged.number for logged in page.entries] == [8, 7, 6, 5, 4, 3]
