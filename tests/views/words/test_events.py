import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import Hire, LoyaltySave
from bot.rules.actions.house import EditRow, ResetRows
from bot.rules.actions.jobs import PayJob
from bot.rules.actions.law import PayAtOffice
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.purse import SpendCredits
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.house_rules import HouseRules, RowEdit
from bot.rules.state.things import Condition, Fine
from bot.rules.tables.letters import LETTERS
from bot.views.markup import plain
from bot.views.words import events
from tests.helpers.rules import character, crew
from tests.helpers.steps import DEBT
from tests.helpers.views import told
from tests.helpers.written_logs import written_change

ICED = RowEdit(table="debt", roll=3, name="Iced", text="No.", effect="frozen")
ADA = character("Ada", credits=900)
TICKET = Fine(id="ticket", amount=500)


def of_job(title):
    return {"id": title.lower(), "thing": {"shelf": "jobs", "id": title.lower(), "title": title}}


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


@pytest.mark.parametrize(("key", "name"), [("hire", "bonus"), ("pay_at_office", "fine"), ("spend_credits", "bill")])
def test_a_bill_is_called_what_its_action_calls_it(key, name):
    passed = ev.Checked(track="debt", score=1, faces=(2,), kept=2)
    entry = Entry(action=ev.LoggedAction(key=key), events=(ev.Billed(amount=500), passed))
    assert f"The {name} is 500cr." in events.story(entry, {})


async def test_a_part_of_a_take_back_gives_no_order_when_it_stands_alone(books):
    seized = {"type": "seized", "character": "Ada", "number": 1, "after_all": True}
    await books.bring_in([{"title": "A brawl", "events": [seized]}])
    assert (await books.opened(1)).orders == []


@pytest.mark.parametrize(
    ("events", "lines"),
    [
        (
            [{"type": "removed", "thing": {"shelf": "fines", "id": "1", "amount": 500}}],
            ["Off the books: Fine of 500cr"],
        ),
        (
            [written_change("stress", None, 5, subject="Ada"), written_change("credits", 70, None, subject="Ada")],
            ["Credits now: Ada none", "Stress now: Ada 5"],
        ),
        (
            [
                written_change("title", "Heist", "Raid", **of_job("Heist")),
                written_change("worth", 1, 2, **of_job("Haul")),
            ],
            ["Heist is now called Raid.", "Haul is now worth 2, and not 1."],
        ),
        (
            [
                {"type": "rewound", "direction": "undo", "number": 0},
                written_change("title", "Raid", "Heist", **of_job("Raid")),
            ],
            ["Raid is now called Heist."],
        ),
        ([{"type": "seated", "person": "erased", "seat": "player", "character": "Ada"}], ["Someone plays Ada."]),
    ],
)
async def test_an_entry_with_no_action_is_shown_by_its_events(books, events, lines):
    await books.bring_in([{"events": events}])
    assert (await books.opened(1)).lines == lines


async def test_a_loyalty_save_can_roll_00(books):
    await books.open()
    await books.do(Hire(name="Pike", salary=5, loyalty=5))
    assert "**00**" in await books.do(LoyaltySave(target="Pike"), 0)


def test_a_named_chaperone_goes_home_and_a_lockout_is_lifted_with_its_port_in_brackets():
    conditions = [Condition(id="c", kind="chaperone", note="Ms. Obi"), Condition(id="l", kind="lockout", note="Tyr")]
    lines = told(crew(debt=17, conditions=conditions), PayJob(worth=17), 1, 1)
    assert "✅ **Chaperone** is lifted, and Ms. Obi goes home." in lines and "✅ **Lockout (Tyr)** is lifted." in lines


@pytest.mark.parametrize(("debt", "line"), [(0, "Debt is 0 already."), (1, "Debt stops at 0, with 1 left over.")])
def test_only_a_debt_that_fell_is_said_to_stop_at_0(debt, line):
    assert line in told(crew(debt=debt), PayJob(worth=2), 1, 1)
