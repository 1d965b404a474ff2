import pytest

from bot.rules.actions.debt import ReduceDebt
from bot.rules.actions.leave import StartLeave
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.events import Drawn, LoggedAction, Seated
from bot.rules.state.house_rules import HouseRules
from bot.views.words.titles import headline
from tests.helpers.rules import crew
from tests.helpers.views import told


@pytest.mark.parametrize(
    ("key", "arguments", "title"),
    [
        ("edit_character", {"target": "Ada", "claim": True}, "Character claimed"),
        ("edit_character", {"target": "Ada", "claim": False}, "Character edited"),
        ("edit_character", {"target": "Ada", "claim": True, "stress": 5}, "Character edited"),
        ("edit_character", None, "Character edited"),
        ("add_character", {"target": "Ada", "claim": True}, "Character added"),
    ],
)
def test_only_an_edit_that_does_nothing_but_claim_is_called_a_claim(key, arguments, title):
    seated = Seated(person="sam", seat="player", character="Ada")
    entry = Entry(action=LoggedAction(key=key, arguments=arguments), events=[seated])
    assert headline(entry) == (f"{title}: Ada" if "claimed" in title else title)


def test_a_headline_gives_only_the_last_two_rows():
    rows = [Drawn(track="debt", name=name, text="Pay.") for name in "ABC"]
    assert headline(Entry(title="A bad night", events=rows)) == "A bad night: B, then C"


def test_a_claim_that_does_not_record_its_character_keeps_its_title():
    claim = LoggedAction(key="edit_character", arguments={"target": "Ada", "claim": True})
    assert headline(Entry(action=claim)) == "Character claimed"


@pytest.mark.parametrize("face", [3, 20])
def test_a_leave_whose_headline_goes_to_its_check_is_still_named(face):
    before = crew(debt=5, house_rules=HouseRules(leave_checks_twice=True))
    assert (
        told(before, StartLeave(port_class="B", port="Tyr"), face)[-1] == "On the books: Shore Leave at Tyr (class B)"
    )


@pytest.mark.parametrize(("amount", "title"), [(2, "Debt fell by 2"), (3, "Debt reduced: paid in full")])
def test_a_reduction_is_headed_by_its_amount_unless_it_pays_off_the_debt(amount, title):
    assert told(crew(debt=3), ReduceDebt(amount=amount))[0] == title


async def test_an_entry_written_by_hand_that_moved_no_score_keeps_its_title(books):
    await books.bring_in([{"action": {"key": "add_outlaw", "arguments": {}}}])
    assert (await books.opened(1)).text == "**Outlaw added**"


@pytest.mark.parametrize(
    ("key", "had_taken_back", "title"),
    [("payday", None, "Undo #5: Payday"), ("take_back", 2, "Undo #5: the taking back of #2")],
)
def test_an_undo_is_headed_by_what_it_undid(key, had_taken_back, title):
    rewound = ev.Rewound(direction="undo", number=5, action=ev.LoggedAction(key=key), had_taken_back=had_taken_back)
    assert headline(Entry(action=ev.LoggedAction(key="undo"), events=[rewound])) == title


async def test_a_take_back_is_named_by_the_entry_that_it_took(books):
    await books.open()
    mistake = await books.entry(AddOutlaw(amount=1))
    await books.do(AddOutlaw(amount=2))
    await books.take_back(mistake)
    assert "the taking back of #2" in " ".join((await books.card("warden")).labels) + (await books.card("warden")).text
