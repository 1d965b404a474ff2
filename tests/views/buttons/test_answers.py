import pytest

from bot.rules.actions.lasting import ReplaceGear
from bot.rules.actions.warden import NamePort
from bot.rules.refusal import Stale
from bot.rules.state.things import Job
from bot.views.buttons.answers import answers_to
from bot.views.buttons.catalog import BUTTONS
from tests.helpers.rules import crew
from tests.helpers.steps import DEBT
from tests.helpers.views import THE_THING, filled


async def test_a_port_that_has_been_named_is_not_asked_for_again(books):
    await books.open(debt=17)
    await books.play((DEBT, 17), NamePort(port="Tyr"))
    with pytest.raises(Stale):
        await books.form("port", (await books.crew()).conditions[0])


def test_an_older_replaced_button_names_no_piece():
    assert BUTTONS["replaced"].request(filled("abc")) == ReplaceGear(target=THE_THING)


@pytest.mark.parametrize("shadow", [False, True])
def test_only_shadow_work_asks_what_it_paid(shadow):
    (job_done,) = answers_to(crew(), Job(id="job", title="Heist", shadow=shadow))
    assert (job_done.form is not None) == shadow
