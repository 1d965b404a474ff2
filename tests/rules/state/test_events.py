import pytest

from bot.rules.actions.checks import CallCheck
from bot.rules.actions.debt import SetDebt
from bot.rules.actions.jobs import DropJob
from bot.rules.actions.law import Escape
from bot.rules.actions.leave import FinishLeave, StartLeave
from bot.rules.state.events import Priced
from bot.rules.state.things import Job, Leave, Matter
from tests.helpers.rules import crew, do, remarks

CUSTODY = Matter(id="cell", kind="custody", sentence="prison")
BEHEST = Job(id="job", title="Behest", for_creditor=True, unnamed_row="behest", brief="Bring it back.")


def test_a_price_with_no_die_is_its_own_unit():
    assert [Priced(face=face, amount=1000).per_pip for face in (0, 1, 2)] == [1000, 1000, 500]


@pytest.mark.parametrize(
    ("before", "action", "said"),
    [
        (crew(), CallCheck(track="debt"), ["called"]),
        (crew(), StartLeave(port_class="S"), ["on_leave"]),
        (crew(matters=[Matter(id="m", kind="execution")]), Escape(), ["escaped"]),
        (crew(jobs=[BEHEST]), DropJob(), ["creditor_upset"]),
        (crew(jobs=[Job(id="job", title="Heist")]), DropJob(), []),
        (crew(matters=[CUSTODY], leave=Leave(id="l", port_class="S")), FinishLeave(), ["in_custody"]),
        (crew("frozen", debt=5), SetDebt(value=4), ["not_a_reduction"]),
        (crew("frozen", debt=5), SetDebt(value=5), []),
    ],
)
def test_a_result_says_what_the_table_needs_to_know(before, action, said):
    assert remarks(do(before, action)) == said
