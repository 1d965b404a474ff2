"""Rules at the edges of their ranges, and with input that only just fits or only just does not."""

import pickle
from dataclasses import replace

import pytest

from bot.rules.actions.attendance import TakeAttendance
from bot.rules.actions.contractors import LoyaltySave
from bot.rules.actions.debt import CountAsReduced
from bot.rules.actions.house import SetHouseRules, read_floors
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.jobs import AddJob, DropJob, EditJob, PayJob, ShadowJob
from bot.rules.actions.leave import FinishLeave
from bot.rules.actions.outlaw import is_an_unusual_start
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.quiet import SetSheetAway
from bot.rules.credits import read_credits
from bot.rules.dice import Dice, percentiles, read_faces
from bot.rules.engine.game import Actor, perform
from bot.rules.engine.naming import ById
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.rewind.undo import off_roster, sheet_events
from bot.rules.state.entry import Entry
from bot.rules.state.events import Decided, LeftOut, Priced, Split
from bot.rules.state.model import MAX_CREDITS
from bot.rules.state.seating import Player, Seating
from bot.rules.state.things import Job
from tests.helpers.rules import WARDEN, NoRolls, after, asked, character, contractor, crew, do, each, seated


@pytest.mark.parametrize(
    ("debt", "outlaw", "is_unusual"),
    [(0, 0, False), (0, 1, True), (0, 4, True), (0, 5, False), (0, 15, False), (0, 16, True), (1, 16, False)],
)
def test_only_outlaws_who_start_outside_the_usual_range_get_a_hint(debt, outlaw, is_unusual):
    assert is_an_unusual_start(crew(debt=debt, outlaw=outlaw)) == is_unusual


def test_a_typed_name_that_could_be_two_people_is_refused():
    twins = crew(characters=[character("Rene"), replace(character("Other"), name="Réne")])
    with pytest.raises(Refusal, match="could be"):
        do(twins, TakeAttendance(here=("Renè",)))
    assert each(after(twins, TakeAttendance(here=("Réne",))), "away") == [True, False]


def test_a_name_with_a_comma_is_not_split():
    roster = crew(characters=[replace(character("A"), name="Vane, Jr"), character("Vane"), character("Jr")])
    assert each(after(roster, TakeAttendance(here=("Vane, Jr",))), "away") == [False, True, True]
    assert each(after(roster, TakeAttendance(here=("Jr, Vane,",))), "away") == [True, False, False]


@pytest.mark.parametrize(
    ("pair", "readings"),
    [
        ((9, 9), [99]),
        ((0, 10), [0]),
        ((10, 10), [10, 0]),
        ((90, 10), [90]),
        ((10, 20), [20]),
        ((7, 90), [97]),
        ((11, 11), []),
        ((20, 11), []),
        ((11, 20), []),
        ((100, 1), []),
        ((11, 1), []),
        ((1, 11), []),
    ],
)
def test_a_pair_of_dice_at_the_ends_of_their_faces(pair, readings):
    assert percentiles(*pair) == readings


def test_a_pair_that_is_no_d100_is_refused_with_an_example():
    dice = Dice(NoRolls(), entered=(40, 70))
    with pytest.raises(Refusal, match="like `40 7`"):
        perform(crew(contractors=[contractor("Pike")]), LoyaltySave(), dice, WARDEN)


def test_as_many_faces_as_are_allowed():
    assert read_faces("100 " * 50) == (100,) * 50
    for typed in ("1 " * 51, "1000"):
        with pytest.raises(Refusal):
            read_faces(typed)


@pytest.mark.parametrize(("face", "sides"), [(0, 20), (21, 20), (11, 10), (100, 100)])
def test_a_face_just_off_the_die_is_refused_by_its_place(face, sides):
    dice = Dice(NoRolls(), entered=(1, face))
    dice.roll(20)
    with pytest.raises(Refusal, match=f"Die number 2 here is a d{sides}"):
        dice.roll(sides)


def test_the_largest_amount_can_be_typed():
    assert read_credits("1000b") == MAX_CREDITS
    with pytest.raises(Refusal, match="past the limit"):
        read_credits(str(MAX_CREDITS + 1))


def test_floors_may_be_spaced_out_but_not_without_end():
    assert read_floors("2 3 4 5".ljust(98) + "6") == (2, 3, 4, 5, 6)
    with pytest.raises(Refusal, match="not five floors"):
        read_floors("2 3 4 5".ljust(99) + "6")


def test_text_is_measured_after_tidying_unless_it_is_far_too_long():
    assert AddJob(title="a".ljust(5999) + "b", worth=1).title == "a b"
    with pytest.raises(Refusal, match="at most 60 characters, and this is 6,001"):
        AddJob(title="a".ljust(6000) + "b", worth=1)


def test_a_suggestion_that_has_gone_since_is_not_quoted_as_a_name():
    with pytest.raises(Stale, match="no longer in the books"):
        do(crew(), DropJob(target="0123456789abcdef"))


def test_a_correction_is_not_counted_once_its_conditions_have_gone():
    with pytest.raises(Stale):
        do(crew("frozen", debt=3), CountAsReduced(conditions=("gone",), debt=3))


def test_editing_a_job_changes_only_what_was_given():
    listed = crew(jobs=[Job(id="j", title="Heist", worth=2)])
    assert after(listed, EditJob(title="Raid")).jobs == (Job(id="j", title="Raid", worth=2),)
    assert after(listed, EditJob(worth=0)).jobs == (Job(id="j", title="Heist", worth=0),)


@pytest.mark.parametrize(("jobs", "has_advice"), [(24, False), (25, True)])
def test_which_job_says_when_it_cannot_list_them_all(jobs, has_advice):
    listed = crew(jobs=[Job(id=f"j{number}", title=f"Job {number}") for number in range(jobs)])
    with pytest.raises(Question) as question:
        do(listed, PayJob())
    assert (len(question.value.offers), bool(question.value.advice)) == (25, has_advice)


def test_an_amount_is_only_for_bribes():
    with pytest.raises(Refusal, match="put it in `note`"):
        do(crew(), ShadowJob(reward="cargo", amount=2))


def test_with_no_roster_a_split_says_who_is_away_and_who_has_no_share():
    events = do(crew(), Payday(), 1, 1, among=seated("yes", "no", "away")).events
    assert [event for event in events if isinstance(event, LeftOut)] == [
        LeftOut(person="p2"),
        LeftOut(person="p1", away=False),
    ]


def test_with_no_roster_the_first_players_pay_the_odd_credits():
    (bill,) = do(crew(), SpendCredits(amount=11), among=seated("yes", "yes", "yes")).events
    assert [part.amount for part in bill.parts] == [-4, -4, -3]


def test_a_shortfall_says_what_the_purse_and_the_players_own_sheets_cover():
    poor = crew(purse=100, characters=[character("A", credits=50)])
    with pytest.raises(Question) as question:
        do(poor, SpendCredits(amount=700), among=seated("yes"))
    assert str(question.value) == (
        "That takes 700cr. Players' own sheets pay 300cr, which leaves 400cr, and the crew has 150cr in the books: "
        "**250cr short**. If you keep credits on your character sheets, empty the purse and pay 600cr from there."
    )


def test_a_player_with_many_characters_can_still_choose_a_crew_bill():
    many = crew(characters=[character(f"C{number}") for number in range(25)])
    for own, first in ((1, "My character"), (2, "My character: C0"), (25, "My character: C0")):
        by = Actor(own=frozenset(each(many, "id")[:own]))
        labels = list(asked(many, SpendCredits(amount=1), by=by))
        assert (labels[0], labels[-1], len(labels)) == (first, "Crew bill", min(own + 1, 25))


def test_the_purse_may_be_shared_out_to_its_last_credit():
    shared = after(crew(purse=9, characters=[character("A")]), ShareOut(amount=9, from_purse=True))
    assert (shared.purse, each(shared, "credits")) == (0, [9])


@pytest.mark.parametrize(
    ("by", "is_recorded"),
    [
        (Actor(person="p0"), True),
        (Actor(person="p0", own=frozenset("a")), False),
        (Actor(person="p0", player=False), False),
    ],
)
def test_only_a_player_with_no_character_marks_themselves_away(by, is_recorded):
    events = do(crew(), SetSheetAway(away=True), by=by, among=seated("yes")).events
    assert events == ([Decided(people=("p0",), share="away")] if is_recorded else [])


@pytest.mark.parametrize(
    ("player", "characters_away", "is_here"),
    [
        (Player(share="no"), [True, False], True),
        (Player(share="no"), [True, True], False),
        (Player(share="no"), [], True),
        (Player(share="yes"), [True], True),
        (Player(share="no", away=True), [False], False),
    ],
)
def test_a_player_with_no_share_is_here_if_an_unclaimed_character_is(player, characters_away, is_here):
    roster = crew(characters=[character(f"C{number}", away=away) for number, away in enumerate(characters_away)])
    assert Seating({"p": player}).is_here("p", roster) == is_here


@pytest.mark.parametrize(
    ("seating", "who"),
    [(seated(), "nobody"), (seated("no"), "nobody"), (seated("no", "yes"), "some"), (Seating(has_role=True), "some")],
)
def test_who_may_keep_a_sheet_that_the_books_do_not_know(seating, who):
    assert (off_roster(crew(characters=[character("A")]), seating), off_roster(crew(), seating)) == (who, "everyone")


@pytest.mark.parametrize("tracked", [True, False])
def test_a_split_from_the_first_release_went_on_paper_only_if_credits_are_untracked(tracked):
    old = Split(total=900, each=450)
    books = after(crew(), SetHouseRules(changes={"track_credits": tracked}))
    assert sheet_events(Entry(events=(old,)), books) == ([] if tracked else [old])


def test_a_price_with_no_die_is_its_own_unit():
    assert [Priced(face=face, amount=1000).per_pip for face in (0, 1, 2)] == [1000, 1000, 500]


def test_a_refusal_keeps_its_words_on_the_way_back_from_a_worker():
    refusal = Refusal("**{}** and **{}** will not do.", "{0}", "\u2800", advice="Try another.")
    assert str(pickle.loads(pickle.dumps(refusal))) == "**{0}** and **(blank)** will not do. Try another."


@pytest.mark.parametrize(("target", "cause"), [(None, "not on leave"), (ById(id="earlier"), "already settled")])
def test_finishing_no_leave_is_told_apart_from_pressing_an_old_button(target, cause):
    with pytest.raises(Refusal, match=cause):
        do(crew(), FinishLeave(target=target))
