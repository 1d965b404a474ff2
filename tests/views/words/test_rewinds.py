import pytest

from bot.records import Home
from bot.rules.actions.creditor import EditCrew
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Fine
from bot.service.requests import Rearrange
from bot.views.words.events import story
from tests.helpers.rules import character
from tests.helpers.steps import DEBT


@pytest.mark.parametrize(
    ("figure", "how", "line"),
    [
        (
            ev.Figure(thing=character("Ada"), field="min_stress"),
            "unchanged",
            "Because of #5 (Dismissed), Ada's Minimum Stress stays as it is.",
        ),
        (
            ev.Figure(thing=Fine(id="fine", amount=500), field="pay_now"),
            "unchanged",
            "Because of #5 (Dismissed), Fine of 500cr stays as it is.",
        ),
        (ev.Figure(thing=character("Ada")), "gone", "Ada left the roster in #5."),
    ],
)
def test_what_stays_is_called_what_the_table_calls_it(figure, how, line):
    stayed = ev.Stayed(number=5, action=ev.LoggedAction(key="dismiss"), how=how, figures=[figure])
    assert list(story(Entry(events=[stayed]), {})) == [line]


@pytest.mark.parametrize(
    ("more", "parts"),
    [
        ({"home": Home(77)}, "channel"),
        ({"role_id": 8}, "role"),
        ({"clear_role": True}, "role"),
        ({"edit": EditCrew(name="Gannet", creditor="Halcyon")}, "name"),
    ],
)
async def test_the_crews_name_channel_and_role_are_said_to_stay(books, more, parts):
    await books.open(role_id=9)
    record = await books.record()
    await books.do(Rearrange(**{"edit": EditCrew(creditor="Halcyon")} | more))
    taken = await books.take_back(2, crew_id=record.id)
    assert taken.lines == [f"The change of {parts} stays.", "Creditor now: none"]


async def test_an_undo_says_what_it_leaves_and_what_another_would_reach(books):
    await books.open(debt=5)
    await books.play((DEBT, 4), EditCrew(name="Gannet", creditor="Halcyon"))
    assert (await books.undo()).lines[-1] == (
        "Only the change of name stays. Another undo would reverse #2: Debt Check (Credit Limit)."
    )
    assert (await books.undo()).lines[-1] == "There is nothing more to undo."
    assert (await books.redo()).lines[-1] == "Another redo would put back #3: Crew edited."
    assert (await books.redo()).lines[-1] == "There is nothing more to redo."
