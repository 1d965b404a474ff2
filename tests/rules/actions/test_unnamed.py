import pytest

from bot.rules.actions.jobs import EditJob
from bot.rules.actions.unnamed import NameAgent, NameJob
from bot.rules.refusal import Stale
from bot.rules.state.things import Job
from tests.helpers.rules import after, crew, do

BEHEST = Job(id="job", title="Behest", for_creditor=True, unnamed_row="behest", brief="Bring it back.")


def test_an_agent_is_named_only_once():
    named = after(crew("chaperone"), NameAgent(name="Voss"))
    with pytest.raises(Stale):
        do(named, NameAgent(name="Orr"))


@pytest.mark.parametrize("action", [EditJob(title="Heist"), NameJob(title="Heist")])
def test_a_job_keeps_its_brief_under_a_new_title(action):
    (job,) = after(crew(jobs=[BEHEST]), action).jobs
    assert (job.title, job.brief) == ("Heist", "Bring it back.")


def test_a_job_named_like_a_row_that_opens_no_job_is_named_for_good():
    named = after(crew(jobs=[BEHEST]), NameJob(title="Headhunter"))
    with pytest.raises(Stale):
        do(named, NameJob(title="Heist"))
