from dataclasses import replace

import pytest

from bot.rules.actions.leave import StartLeave
from bot.rules.actions.warden import AddCondition, AddReward
from bot.rules.engine.game import Actor
from bot.rules.refusal import Refusal
from bot.rules.state.things import Condition, Matter
from bot.views.buttons import forms
from tests.helpers.rules import PLAYER, character, crew
from tests.helpers.views import card_data, filled


def test_a_leave_needs_no_port():
    assert forms.start_leave(filled(port=" ", **{"class": "B"})) == StartLeave(port_class="B")


def test_loyalty_runs_from_0_to_100():
    def hired(loyalty):
        return forms.hire(filled(name="Pike", salary="700", loyalty=loyalty))

    assert (hired("0").loyalty, hired("100").loyalty) == (0, 100)
    with pytest.raises(Refusal, match="Loyalty must be at most 100"):
        hired("101")


@pytest.mark.parametrize(
    ("by", "title"), [(PLAYER, "Add my character"), (Actor(own=frozenset({"ada"})), "Add a character")]
)
def test_any_character_may_bring_credits(by, title):
    form = forms.character_form(card_data(crew(characters=[character("Ada")]), by=by), None)
    assert (form.title, "credits" in [field.name for field in form.fields]) == (title, True)


def test_the_hiring_form_says_when_it_answers_a_nepotism():
    titles = [
        forms.contractor_form(card_data(crew()), thing).title for thing in (None, Matter(id="n", kind="nepotism"))
    ]
    assert titles == ["Hire a contractor", "Nepotism"]


def test_many_barred_ports_are_cut_to_what_discord_shows():
    lockouts = [Condition(id=f"c{number}", kind="lockout", note=str(number) * 40) for number in range(3)]
    port = forms.leave_form("Shore Leave", replace(crew(), conditions=lockouts), "No Debt").fields[1]
    assert len(port.help) == 100 and port.help.endswith("…")


async def test_the_leave_form_says_what_bears_on_the_port(books):
    async def port():
        field = (await books.form("leave"))["port"]
        return field.help, field.required

    await books.open(debt=5)
    assert await port() == (None, False)
    await books.do(AddReward(kind="lie_low"))
    assert await port() == ("Lie low, on the Crew card, would cost no Debt", False)
    await books.play(AddCondition(kind="lockout", note="Tyr"), AddCondition(kind="lockout", note="Vesta"))
    assert await port() == ("Barred from Tyr and Vesta", True)
