import pytest

from bot.rules.actions.jobs import PayJob, ShadowJob
from bot.rules.actions.leave import FinishLeave
from bot.rules.rewind.scores import score_after
from bot.rules.state.things import Leave, Matter
from tests.helpers.rules import as_entry, crew, do


@pytest.mark.parametrize(("worth", "debt"), [(4, 6), (None, 7)])
def test_a_job_pays_off_what_it_would_have_been_worth_or_else_what_it_did(worth, debt):
    paid = as_entry(do(crew(debt=1), PayJob(worth=3), 1, 1))
    assert score_after(paid, "debt", 10, moved=-1, worth=worth) == debt


@pytest.mark.parametrize(("amount", "outlaw"), [(None, 7), (5, 5)])
def test_bribes_count_in_full_though_outlaw_stopped_at_zero(amount, outlaw):
    bribed = as_entry(do(crew(outlaw=1), ShadowJob(reward="bribes", worth=3, amount=amount)))
    assert score_after(bribed, "outlaw", 10, moved=-1, worth=3) == outlaw


@pytest.mark.parametrize(("lie_low", "outlaw"), [(True, 8), (False, 10)])
def test_only_lying_low_lowers_outlaw_whatever_else_the_leaves_check_removes(lie_low, outlaw):
    broken = Matter(id="m", kind="replacements", gear=("armor",))
    before = crew(debt=9, matters=[broken], leave=Leave(id="l", port_class="S", lie_low=lie_low))
    assert score_after(as_entry(do(before, FinishLeave(), 9)), "outlaw", 10, moved=0, worth=None) == outlaw
