from bot.rules.state.changes import changes
from bot.rules.state.events import Added, Changed
from bot.rules.state.things import Fine
from tests.helpers.rules import character, crew


def test_a_change_after_an_addition_is_still_reported():
    fine, before = Fine(id="f", amount=5), crew(fines=[Fine(id="f", amount=5, pay_now=True)])
    found = changes(before, crew(characters=[character("A")], fines=[fine]))
    assert [type(change) for change in found] == [Added, Changed] and not found[1].is_about_the_crew
