"""The headline and the lines of a result, worded straight from what a rule did."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import EditContractor, Hire
from bot.rules.actions.debt import ReduceDebt
from bot.rules.actions.house import EditRow, ResetRows, SetHouseRules
from bot.rules.actions.income import ShareOut
from bot.rules.actions.jobs import AddJob, EditJob
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.purse import SpendCredits
from bot.rules.actions.rewards import UseReward
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.actions.unnamed import NameJob
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.house_rules import HouseRules, RowEdit
from bot.rules.state.things import Fine
from bot.rules.tables.letters import LETTERS
from bot.views.markup import plain
from bot.views.words import events
from bot.views.words.changes import changed
from bot.views.words.events import story
from bot.views.words.titles import headline
from tests.helpers.rules import as_entry, character, contractor, crew, do

DEBT = Check(track="debt")
ICED = RowEdit(table="debt", roll=3, name="Iced", text="No.", effect="frozen")
ADA = character("Ada", credits=900)
TICKET = Fine(id="ticket", amount=500)


def told(before, action, *faces):
    """The headline, and then each line but the letters, which are in italics."""
    entry = as_entry(do(before, action, *faces))
    lines = "\n".join([*story(entry, {}), *changed(entry)]).splitlines()
    return [headline(entry), *(line for line in lines if not is_a_letter(line))]


def is_a_letter(line):
    return line.startswith("*") and not line.startswith("**")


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


def test_a_condition_is_named_apart_only_if_its_row_has_another_name():
    order = "**No spending credits until Debt is reduced.**"
    assert told(crew(debt=12), DEBT, 12)[2:] == [order]
    assert told(crew(debt=12, table_edits=[ICED]), DEBT, 3)[2:] == [order, "On the books: Frozen"]


def test_a_condition_that_comes_up_again_is_said_not_to_stack():
    assert told(crew("frozen", debt=12), DEBT, 12)[-1] == "The crew was under Frozen already, and it does not stack."


def test_each_row_of_a_check_is_named_and_each_effect_is_ordered_once():
    consolidation = (
        "**A new creditor, named by the Warden, takes over and will run things differently. "
        "The table is rolled again.**"
    )
    anxiety = "**Everyone gains 1 Stress.**"
    assert told(crew(debt=18), DEBT, 18, 3)[2:] == [
        "**Consolidation**",
        consolidation,
        "**Anxiety (rolled again: 3)**",
        anxiety,
    ]
    assert told(crew(debt=18), DEBT, 18, 18, 3)[2:] == [
        "**Consolidation**",
        consolidation,
        "**Consolidation (rolled again: 18)**",
        "**Anxiety (rolled again: 3)**",
        anxiety,
    ]


def test_an_order_to_everyone_is_not_repeated_for_each_character():
    assert told(crew(debt=5, characters=[ADA]), DEBT, 3)[2:] == ["**Everyone gains 1 Stress.**", "Stress now: Ada 3"]


@pytest.mark.parametrize(
    ("names", "order"),
    [
        (["Ada"], "Ada is already at 20 Stress, and loses"),
        (["Ada", "Brann"], "Ada and Brann are already at 20 Stress, and each lose"),
    ],
)
def test_stress_past_20_comes_off_a_stat(names, order):
    before = crew(debt=5, characters=[character(name, stress=20) for name in names])
    assert told(before, DEBT, 3)[-1] == f"**{order} 1 from a relevant Stat or Save instead.**"


@pytest.mark.parametrize(
    ("names", "order"),
    [
        ("ABCDEFGH", "**A, B, C, D, E, F, G and H each gain 90cr.**"),
        ("ABCDEFGHI", "**Each of the 9 characters here gains 80cr.**"),
    ],
)
def test_a_split_names_up_to_eight_characters_and_counts_any_more(names, order):
    assert told(crew(characters=[character(name) for name in names]), ShareOut(amount=720))[1] == order


def test_a_bill_whose_headline_gives_its_amount_does_not_repeat_it():
    assert told(crew(characters=[ADA]), SpendCredits(amount=500, target="Ada")) == [
        "Credits spent: 500cr",
        "**Ada pays 500cr.**",
        "Credits now: Ada 400cr",
    ]


@pytest.mark.parametrize(
    ("books", "from_sheets", "lines"),
    [
        ({"characters": [ADA]}, False, ["The fine is 500cr.", "**Ada pays 500cr.**"]),
        ({"purse": 900}, False, ["The fine is 500cr.", "The purse pays 500cr."]),
        (
            {"purse": 200},
            True,
            ["The fine is 500cr.", "The purse pays 200cr.", "**Between you, take the other 300cr off your sheets.**"],
        ),
        ({}, True, ["**Between you, take 500cr off your sheets.** No credits move in the books."]),
    ],
)
def test_a_fine_paid_at_an_office_gives_its_total_once(books, from_sheets, lines):
    said = told(crew(outlaw=3, fines=[TICKET], **books), PayAtOffice(from_sheets=from_sheets), 20)
    said.remove("🎲 **20** against Outlaw 3")
    assert said[1 : 1 + len(lines)] == lines


def test_a_hire_gives_the_amount_of_its_bonus():
    said = told(crew(debt=3, purse=900), Hire(name="Pike", salary=5, loyalty=30, bonus=300))
    assert said[:3] == ["Contractor hired: Pike", "The bonus is 300cr.", "The purse pays 300cr."]
    assert said[3] == "Their wages go on the creditor's tab."


@pytest.mark.parametrize(("debt", "warning"), [(0, ""), (1, " That takes a Debt Check.")])
def test_a_leave_warns_of_its_check_only_if_there_is_debt(debt, warning):
    before = crew(debt=debt, house_rules=HouseRules(leave_cost=0))
    assert told(before, StartLeave(port_class="B"))[1:] == [
        f"Press **Finish leave** when it ends, to recover Health and Stress.{warning}"
    ]


@pytest.mark.parametrize("face", [3, 20])
def test_a_leave_whose_headline_goes_to_its_check_is_still_named(face):
    before = crew(debt=5, house_rules=HouseRules(leave_checks_twice=True))
    assert (
        told(before, StartLeave(port_class="B", port="Tyr"), face)[-1] == "On the books: Shore Leave at Tyr (class B)"
    )


@pytest.mark.parametrize(("amount", "title"), [(2, "Debt fell by 2"), (3, "Debt reduced: paid in full")])
def test_a_reduction_is_headed_by_its_amount_unless_it_pays_off_the_debt(amount, title):
    assert told(crew(debt=3), ReduceDebt(amount=amount))[0] == title


def test_a_voucher_that_is_used_is_taken_off_and_not_paid():
    said = told(crew(characters=[character("Ada", vouchers=2)]), UseReward())
    assert said[1:] == ["**Ada takes 1 travel voucher off.**", "Vouchers now: Ada 1"]


async def test_a_rows_letters_keep_their_turn_while_the_row_is_edited(books):
    anxiety = Check(track="debt", again=True)
    await books.open(debt=3)
    first = (await books.do(anxiety, 3)).lines[1]
    await books.play(
        EditRow(table="debt", roll=3, name="Anxiety", text="Pay.", effect="anxiety"),
        (anxiety, 3),
        ResetRows(table="debt", roll=3),
    )
    second = (await books.do(anxiety, 3)).lines[1]
    assert first != second and {first.strip("*"), second.strip("*")} <= set(map(plain, LETTERS["anxiety"]))


@pytest.mark.parametrize(("title", "above"), [("Haul ice", "Behest · Worth 1"), ("Behest", "The brief for Behest:")])
async def test_a_new_brief_says_whose_it_is_unless_the_headline_does(books, title, above):
    await books.open(debt=8)
    named = await books.play((Check(track="debt"), 8), NameJob(title=title, brief="Go."))
    assert named.lines == [above, "> Go."] and title in named


async def test_a_brief_is_no_block_quote_in_the_middle_of_a_line_of_the_log(books):
    await books.open()
    await books.play(AddJob(title="Heist", worth=1), EditJob(target="Heist", brief="Go"))
    assert "Job edited · The brief for Heist: Go (Admin)" in await books.show("log")


@pytest.mark.parametrize(("key", "name"), [("hire", "bonus"), ("pay_at_office", "fine"), ("spend_credits", "bill")])
def test_a_bill_is_called_what_its_action_calls_it(key, name):
    passed = ev.Checked(track="debt", score=1, faces=(2,), kept=2)
    entry = Entry(action=ev.LoggedAction(key=key), events=(ev.Billed(amount=500), passed))
    assert f"The {name} is 500cr." in events.story(entry, {})
