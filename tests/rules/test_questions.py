"""Where an action could mean two things, the rules ask before any die is rolled."""

from dataclasses import replace

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import EditContractor, LoyaltySave
from bot.rules.actions.debt import AddDebt, Borrow
from bot.rules.actions.income import Payday, ShareOut
from bot.rules.actions.jobs import DropJob, PayJob, ShadowJob
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.purse import SetCredits, SpendCredits
from bot.rules.actions.roster import EditCharacter, RemoveCharacter
from bot.rules.actions.warden import Dismiss
from bot.rules.credits import Adjustment
from bot.rules.dice import Dice
from bot.rules.engine.game import Actor, perform
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale, WardenOnly
from bot.rules.state.events import Departed, Saved, Split
from bot.rules.state.paper import Holder, on_paper
from bot.rules.state.things import Condition, Fine, Job
from tests.helpers.rules import (
    PLAYER,
    WARDEN,
    NoRolls,
    after,
    asked,
    character,
    contractor,
    crew,
    do,
    each,
    kinds,
    seated,
)

PAIR = crew(debt=10, characters=[character("A", credits=5000), character("B", credits=5000)])
LISTED = crew(debt=10, jobs=[Job(id="j", title="Heist", worth=4)])
PLAYS_A = Actor(own=frozenset("a"))


def undecided(players):
    return seated(*["undecided"] * players)


def test_a_player_who_names_nobody_is_asked_who_pays():
    answers = asked(PAIR, SpendCredits(amount=2000), by=PLAYS_A)
    paid = {label: each(after(PAIR, answer, by=PLAYS_A), "credits") for label, answer in answers.items()}
    assert paid == {"My character": [3000, 5000], "Crew bill": [4000, 4000]}


@pytest.mark.parametrize(
    ("who", "labels"),
    [
        (PLAYER, ["Crew bill"]),
        (Actor(own=frozenset("ab")), ["My character: A", "My character: B", "Crew bill"]),
        (Actor(warden=True, player=True), ["Crew bill"]),
        (Actor(warden=True, player=False, own=frozenset("a")), ["My character", "Crew bill"]),
    ],
)
def test_who_else_is_asked_who_pays(who, labels):
    assert list(asked(PAIR, SpendCredits(amount=1), by=who)) == labels


def test_nobody_is_asked_who_pays_without_a_roster_or_when_frozen():
    assert after(crew(purse=9), SpendCredits(amount=4), by=PLAYER).purse == 5
    with pytest.raises(Refusal, match="Frozen"):
        do(replace(PAIR, conditions=crew("frozen").conditions), SpendCredits(amount=1), by=PLAYS_A)


def test_with_jobs_listed_the_warden_says_which_one_ended():
    answers = asked(LISTED, PayJob())
    paid = {label: after(LISTED, answer, 1, 1) for label, answer in answers.items()}
    assert {label: (one.debt, len(one.jobs)) for label, one in paid.items()} == {
        "Heist (worth 4)": (6, 0),
        "Another job": (9, 1),
    }
    assert list(asked(LISTED, ShadowJob(reward="cargo"))) == list(answers)


def test_a_question_never_has_more_buttons_than_a_message_holds():
    many = crew(jobs=[Job(id=f"j{n}", title=f"Job {n}") for n in range(40)])
    labels = list(asked(many, PayJob()))
    assert (len(labels), labels[-1]) == (25, "Another job")


def test_fines_that_differ_are_asked_about_and_alike_ones_are_not():
    fines = [Fine(id="a", amount=500), Fine(id="b", amount=500), Fine(id="c", amount=900)]
    assert list(asked(crew(fines=fines), PayAtOffice())) == ["Fine of 500cr", "Fine of 900cr"]
    assert after(crew(fines=fines[:2]), PayAtOffice(), 20).fines == (fines[1],)


@pytest.mark.parametrize(
    ("action", "check"),
    [(Payday(), []), (PayJob(), []), (ShadowJob(reward="cargo", payday=True), []), (Borrow(loan="cash"), [20])],
)
def test_half_a_roster_is_asked_how_to_split(action, check):
    half = crew(debt=5, characters=[character("A"), character("B", away=True)])
    answers = asked(half, action, among=undecided(2))
    paid = {label: do(half, answer, 5, 5, *check, among=undecided(2)) for label, answer in answers.items()}
    assert {label: (each(one.crew, "credits"), one.crew.purse) for label, one in paid.items()} == {
        "Split 3 ways": ([3333, 0], 1),
        "Roster only": ([10_000, 0], 0),
    }
    split = Split(total=10_000, each=3333, characters=("A",), others=2, players=("p0", "p1"), into="characters")
    assert split in paid["Split 3 ways"].events


@pytest.mark.parametrize("label", ["Split 3 ways", "Roster only"])
def test_an_answer_holds_only_for_the_people_that_were_asked_about(label):
    answer = asked(PAIR, Payday(), among=undecided(1))[label]
    for since in (undecided(2), seated("yes"), seated("away", "undecided")):
        with pytest.raises(Stale, match="Who shares has changed"):
            do(PAIR, answer, among=since)


def test_a_full_roster_no_roster_and_a_bill_that_the_purse_covers_are_never_asked():
    assert each(after(PAIR, Payday(), 1, 1), "credits") == [6000, 6000]
    assert after(crew(purse=7), Payday(), 1, 1, among=undecided(4)) == crew(purse=7)
    assert after(replace(PAIR, purse=9), SpendCredits(amount=9), among=undecided(1)) == PAIR
    for action in (ShareOut(amount=9), SpendCredits(amount=9)):
        assert list(asked(PAIR, action, among=undecided(1))) == ["Split 3 ways", "Roster only"]


def test_a_sheet_pays_its_even_part_and_never_what_a_character_cannot():
    uneven = crew(characters=[character("A", credits=100), character("B", credits=600)])
    paid = do(uneven, SpendCredits(amount=1000), among=seated("yes", "away", "no"))
    assert each(paid.crew, "credits") == [0, 33] and on_paper(paid.events) == {Holder("p0"): -333}
    with pytest.raises(Refusal, match="100cr short"):
        do(uneven, SpendCredits(amount=1200), among=seated("yes"))
    assert on_paper(do(crew(), SpendCredits(amount=5), among=seated("yes", "yes")).events) == {
        Holder("p0"): -3,
        Holder("p1"): -2,
    }


def test_a_signed_amount_adjusts_and_stops_at_zero():
    staffed = replace(PAIR, purse=10, contractors=(contractor("Bo"),))
    assert each(after(staffed, EditCharacter(target="a", credits=Adjustment(by=500))), "credits") == [5500, 5000]
    assert after(staffed, SetCredits(amount=Adjustment(by=-10))).purse == 0
    assert after(staffed, EditContractor(target="bo", salary=Adjustment(by=-500))).contractors[0].salary == 1000
    with pytest.raises(Refusal, match="below 0, by 1cr"):
        do(staffed, SetCredits(amount=Adjustment(by=-11)))


def test_a_loyalty_save_reads_a_pair_of_dice_and_names_its_matter():
    tempted = after(crew(debt=15, contractors=[contractor("Bo")]), Check(track="debt"), 15)
    game = perform(tempted, LoyaltySave(target="Bo"), Dice(NoRolls(), (4, 7)), WARDEN)
    assert game.events[0] == Saved(name="Bo", loyalty=30, face=47, passed=False, at_stake=True, matter="headhunter")
    with pytest.raises(Question) as doubt:
        perform(tempted, LoyaltySave(target="Bo"), Dice(NoRolls(), (10, 7)), WARDEN)
    assert [(offer.label, offer.faces) for offer in doubt.value.offers] == [("17", (17,)), ("07", (7,))]


def test_a_save_that_could_settle_two_matters_asks_which():
    both = after(after(crew(debt=15, contractors=[contractor("Bo")]), Check(track="debt"), 10), Check(track="debt"), 15)
    answers = asked(both, LoyaltySave(target="Bo"))
    assert {label: kinds(after(both, save, 0).matters) for label, save in answers.items()} == {
        "Payroll Issue": ["headhunter"],
        "Headhunter": ["payroll"],
    }


def test_a_name_that_fits_two_is_asked_about_unless_it_is_exact():
    twins = crew(characters=[replace(character("A"), name="Zoë"), replace(character("B"), name="Zoé")])
    assert each(after(twins, EditCharacter(target="zoé", stress=9)), "stress") == [2, 9]
    answers = asked(twins, EditCharacter(target="Zoe", stress=9))
    assert each(after(twins, answers["Zoë"]), "stress") == [9, 2]


@pytest.mark.parametrize(
    "typed", ["Heist", "Heist (worth 4)", "Job: Heist (worth 4)", "+ Job: Heist (worth 4)", "heist!"]
)
def test_the_bots_own_words_can_be_typed_back(typed):
    assert after(LISTED, DropJob(target=typed)).jobs == ()


@pytest.mark.parametrize("typed", ["A (Stress 2, minimum 2)", "A · Stress 2 · 5,000cr"])
def test_a_character_can_be_typed_back_with_their_details(typed):
    assert each(after(PAIR, EditCharacter(target=typed, stress=9)), "stress") == [9, 2]


@pytest.mark.parametrize("typed", ["Heist: the sequel", "Heist (worth 9)", "Hei"])
def test_a_name_that_only_resembles_one_is_not_taken_for_it(typed):
    with pytest.raises(Refusal, match="no open job called"):
        do(LISTED, DropJob(target=typed))


def test_a_port_is_barred_however_it_is_spelled():
    barred = crew(conditions=[Condition(id="c", kind="lockout", note="São Brás")])
    with pytest.raises(Refusal, match="São Brás"):
        do(barred, StartLeave(port_class="B", port="sao bras"), by=PLAYER)
    assert after(barred, Dismiss(target="Lockout (Sao Bras)")).conditions == ()


def test_removing_a_character_asks_what_became_of_them():
    alone = crew(characters=[character("A")])
    fates = {label: do(alone, answer).events[0] for label, answer in asked(alone, RemoveCharacter(target="A")).items()}
    assert fates == {"Died": Departed(name="A", fate="died"), "Left": Departed(name="A", fate="left")}


def test_a_character_that_nobody_plays_can_be_claimed_on_the_way():
    (claim,) = asked(PAIR, SpendCredits(amount=500, target="B"), by=PLAYS_A).values()
    game = do(PAIR, claim, by=PLAYS_A)
    assert (game.claimed, each(game.crew, "credits")) == ("b", [5000, 4500])
    with pytest.raises(WardenOnly):
        do(PAIR, claim, by=Actor(others=frozenset("b")))


def test_the_warden_is_offered_to_force_what_a_condition_forbids():
    limited = crew("credit_limit", debt=4)
    assert asked(limited, AddDebt(amount=1)) == {"Force it": AddDebt(amount=1, force=True)}
    with pytest.raises(Refusal, match="Only the Warden can force") as refusal:
        do(limited, StartLeave(port_class="S"), by=PLAYER)
    assert not isinstance(refusal.value, Question)


@pytest.mark.parametrize("typed", ["A 2", "A (the other one)", "A, B"])
def test_words_that_are_not_a_characters_details_name_nobody(typed):
    with pytest.raises(Refusal, match="no character called"):
        do(PAIR, EditCharacter(target=typed, stress=9))
