from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from bot.rules.actions.debt import AddDebt
from bot.rules.actions.warden import AddFine, Dismiss
from bot.rules.engine.naming import ById
from bot.rules.refusal import Refusal
from bot.rules.state.crew import MAX_OPEN, Crew
from bot.rules.state.things import Fine, Matter
from tests.helpers.rules import after, crew, do, kinds
from tests.helpers.steps import DEBT, OUTLAW

CUSTODY = Matter(id="cell", kind="custody", sentence="prison")


def test_the_console_lists_what_waits_for_an_answer_before_what_only_lasts():
    listed = crew(matters=[Matter(id="n", kind="note", note="Hm"), CUSTODY, Matter(id="b", kind="bribe")]).open_things
    assert kinds(listed) == ["bribe", "custody", "note"]


def test_what_a_crews_file_leaves_out_starts_where_a_new_crews_does():
    written = {"name": "Tin Widow", "characters": [{"id": "a", "name": "Ada"}], "jobs": [{"id": "j", "title": "Haul"}]}
    crew = TypeAdapter(Crew).validate_python(written)
    (ada,) = crew.characters
    assert (crew.debt, crew.outlaw, crew.purse, ada.credits, ada.vouchers) == (0, 0, 0, 0, 0)
    assert (ada.stress, ada.min_stress, crew.jobs[0].worth) == (2, 2, 1)


def test_at_the_limit_of_open_things_no_die_is_rolled():
    swamped = crew(debt=5, fines=[Fine(id=str(n), amount=1) for n in range(MAX_OPEN)])
    for action in (DEBT, OUTLAW, AddDebt(amount=1), AddFine(amount=1)):
        with pytest.raises(Refusal, match="200"):
            do(swamped, action)
    assert after(replace(after(swamped, Dismiss(target=ById(id="0"))), debt=20), DEBT, 18, 17).open_count == MAX_OPEN
