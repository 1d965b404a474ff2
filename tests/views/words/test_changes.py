import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import EditContractor
from bot.rules.actions.creditor import EditCrew
from bot.rules.actions.house import EditRow, ResetRows, SetHouseRules
from bot.rules.actions.jobs import EditJob
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.unnamed import NameJob
from bot.rules.actions.warden import NamePort
from bot.rules.state.house_rules import RowEdit
from tests.helpers.rules import character, contractor, crew
from tests.helpers.steps import DEBT
from tests.helpers.views import told

ICED = RowEdit(table="debt", roll=3, name="Iced", text="No.", effect="frozen")
ADA = character("Ada", credits=900)


@pytest.mark.parametrize(
    ("action", "lines"),
    [
        (AddCharacter(name="Cy"), ["Character added: Cy", "Stress 2 (minimum 2)"]),
        (AddCharacter(name="Cy", credits=70), ["Character added: Cy", "Stress 2 (minimum 2) · 70cr"]),
        (EditCharacter(stress=5), ["Character edited", "Stress now: Ada 5"]),
        (EditCharacter(away=True), ["Character edited", "Away: Ada"]),
        (EditContractor(salary=900), ["Contractor edited", "Pike: Salary 1,500cr → 900cr"]),
        (EditContractor(loyalty=40), ["Contractor edited", "Pike: Loyalty 30 → 40"]),
        (SetHouseRules(changes={"leave_cost": 2}), ["House rules changed", "Debt for Shore Leave: 1 → 2"]),
    ],
)
def test_a_change_to_the_books_alone_gives_its_new_value_and_no_order(action, lines):
    assert told(crew(characters=[ADA], contractors=[contractor("Pike")]), action) == lines


def test_an_edited_row_says_what_it_now_does_and_a_reset_row_does_not():
    edit = EditRow(table="debt", roll=3, name="Iced", text="No.", effect="frozen")
    assert told(crew(), edit)[1:] == ["No spending credits until Debt is reduced.", "Row 3 of the Debt table: Iced"]
    assert told(crew(table_edits=[ICED]), ResetRows(table="debt"))[1:] == ["Row 3 of the Debt table: no longer Iced"]


@pytest.mark.parametrize(("title", "above"), [("Haul ice", "Behest · Worth 1"), ("Behest", "The brief for Behest:")])
async def test_a_new_brief_says_whose_it_is_unless_the_headline_does(books, title, above):
    await books.open(debt=8)
    named = await books.play((Check(track="debt"), 8), NameJob(title=title, brief="Go."))
    assert named.lines == [above, "> Go."] and title in named


async def test_undoing_the_naming_of_a_port_says_that_it_is_unnamed(books):
    await books.open(debt=17)
    await books.play((DEBT, 17), NamePort(port="Tyr"))
    assert (await books.undo()).lines[0] == "The Lockout's port is unnamed again."


async def test_a_job_is_said_to_be_unnamed_again_only_when_its_naming_is_undone(books):
    await books.open(debt=8)
    await books.play((DEBT, 8), NameJob(title="Haul ice", brief="Go."))
    assert (await books.undo()).lines[:-1] == ["Haul ice is an unnamed Behest again."]
    assert (await books.redo()).lines[0] == "Behest is now called Haul ice."
    await books.do(EditJob(title="Haul ore"))
    assert (await books.undo()).lines[0] == "Haul ore is now called Haul ice."


async def test_undoing_a_row_lists_each_thing_that_goes_once(books):
    await books.open(debt=12)
    await books.do(DEBT, 12)
    assert (await books.undo()).lines[:-1] == ["✅ **Frozen** is lifted."]
    await books.do(DEBT, 8)
    assert (await books.undo()).lines[:-1] == ["Off the books: Behest (worth 1)"]


@pytest.mark.parametrize(
    ("creditor", "line"),
    [("HALCYON", "The creditor is the same, and is spelled HALCYON."), ("Obol", "Creditor: Halcyon → Obol")],
)
def test_a_respelling_reads_unlike_a_takeover_even_beside_a_new_name_for_the_crew(creditor, line):
    assert told(crew(creditor="Halcyon"), EditCrew(name="Gannet", creditor=creditor))[-1] == line
