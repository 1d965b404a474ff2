import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.jobs import AddJob, DropJob, EditJob, PayJob, ShadowJob
from bot.rules.engine.request import Question
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.events import LeftOver, Noted
from bot.rules.state.things import REWARDS, Job
from tests.helpers.rules import after, asked, character, crew, do, each, kinds, remarks

LISTED = crew(debt=10, jobs=[Job(id="j", title="Heist", worth=4)])


def test_a_job_lowers_debt_by_its_worth_and_pays_once():
    listed = after(crew("frozen", "chaperone", debt=2, characters=[character("A")]), AddJob(title="Heist", worth=5))
    outcome = do(listed, PayJob(target="heist"), 7, 3)
    assert (outcome.crew.debt, each(outcome.crew, "credits"), outcome.crew.open_things) == (0, [10_000], [])
    assert LeftOver(track="debt", amount=3) in outcome.events


def test_a_job_worth_nothing_only_sends_the_chaperone_home():
    done = after(crew("frozen", "chaperone", debt=5), PayJob(worth=0))
    assert (done.debt, done.purse, kinds(done.conditions)) == (5, 0, ["frozen"])


def test_jobs_of_one_title_are_told_apart_only_when_they_differ():
    twins = crew(debt=5, jobs=[Job(id="a", title="Behest"), Job(id="b", title="Behest")])
    assert [job.id for job in after(twins, DropJob(target="behest")).jobs] == ["b"]
    with pytest.raises(Question, match="Which open job"):
        do(after(twins, EditJob(target="b", worth=3)), PayJob(target="behest"))


@pytest.mark.parametrize(("for_creditor", "offered"), [(True, [Check(track="debt", again=True)]), (False, [])])
def test_dropping_the_creditors_job_offers_a_check(for_creditor, offered):
    outcome = do(crew(jobs=[Job(id="j", title="Job", for_creditor=for_creditor)]), DropJob(target="job"))
    assert [offer.request for offer in outcome.offers] == offered


@pytest.mark.parametrize("kind", REWARDS)
def test_held_rewards(kind):
    done = after(crew("chaperone", "frozen", debt=12), ShadowJob(reward=kind, note="Crates"))
    assert (done.debt, kinds(done.conditions)) == (12, ["frozen"])
    assert [(reward.kind, reward.note) for reward in done.rewards] == [(kind, "Crates")]


@pytest.mark.parametrize(
    ("outlaw", "work", "left"),
    [
        (9, ShadowJob(reward="bribes", worth=3), 6),
        (9, ShadowJob(reward="bribes", worth=3, amount=5), 4),
        (9, ShadowJob(reward="new_identity"), 5),
        (3, ShadowJob(reward="new_identity"), 3),
    ],
)
def test_rewards_that_lower_outlaw(outlaw, work, left):
    assert after(crew(outlaw=outlaw), work) == crew(outlaw=left)


def test_a_bargained_payday():
    assert each(after(crew(characters=[character("A")]), ShadowJob(reward="cargo", payday=True), 2, 2), "credits") == [
        4000
    ]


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


@pytest.mark.parametrize(("debt", "said"), [(1, ["paid_in_full"]), (0, [])])
def test_a_job_pays_the_debt_in_full_only_if_there_was_any(debt, said):
    assert remarks(do(crew(debt=debt), PayJob(), 1, 1)) == said


def test_a_suggested_job_is_marked_as_used_and_posted_only_once():
    post = AddJob(title="Heist", worth=1, suggestion="heist")
    posted = after(crew(), post)
    assert posted.used_suggestions == ("heist",)
    with pytest.raises(Stale, match="already on the console"):
        do(posted, post)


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


@pytest.mark.parametrize(("reward", "noted"), [("bribes", True), ("cargo", False)])
def test_a_note_with_no_reward_to_hold_it_goes_in_the_log(reward, noted):
    assert (Noted(note="Ice") in do(crew(outlaw=3), ShadowJob(reward=reward, note="Ice")).events) is noted
