from dataclasses import replace

import pytest

from bot.rules.refusal import Refusal
from bot.rules.state.house_rules import RowEdit
from bot.rules.state.things import Matter
from bot.service.transfer.audit import audit
from tests.helpers.rules import contractor, crew


@pytest.mark.parametrize(
    ("fields", "where"),
    [
        ({"contractors": [contractor("Bo"), replace(contractor("BO"), id="other")]}, "contractors[1].name"),
        (
            {"table_edits": [RowEdit(table="debt", roll=3, name="Dread", text="Boo.")] * 2},
            "table_edits[1].roll",
        ),
        ({"matters": [Matter(id=name, kind="located") for name in "ab"]}, "matters[1].kind"),
    ],
)
def test_an_imported_crew_cannot_repeat_what_the_rules_allow_once(fields, where):
    with pytest.raises(Refusal) as refusal:
        audit(crew(**fields))
    assert str(refusal.value) == f"**crew.{where}** repeats an earlier one."


def test_an_imported_crew_can_repeat_what_stacks():
    audit(crew(matters=[Matter(id=name, kind="nepotism") for name in "ab"]))
