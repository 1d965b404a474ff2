import pytest

from bot.rules.actions.income import ShareOut
from tests.helpers.rules import character, crew
from tests.helpers.steps import DEBT
from tests.helpers.views import told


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


@pytest.mark.parametrize(("each", "order"), [(None, "It is the crew's to split."), (500, "Everyone gains 500cr.")])
async def test_an_old_split_that_did_not_say_where_it_went(books, each, order):
    await books.bring_in([{"events": [{"type": "split", "total": 1000, "each": each}]}])
    assert (await books.opened(1)).orders == [order]


async def test_those_who_are_left_out_are_listed_by_why(books):
    away = [{"type": "spared", "name": name} for name in ("Ada", "Brann", "Ada")]
    await books.bring_in([{"events": [*away, {"type": "spared", "person": "erased", "away": False}]}])
    assert (await books.opened(1)).orders == [
        "Ada and Brann are away, and are left out.",
        "Someone has no share, and is left out.",
    ]
