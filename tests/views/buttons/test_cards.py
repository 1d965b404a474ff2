from bot.rules.actions.warden import AddCondition
from bot.rules.state.things import Fine
from tests.helpers.views import drawn_card


async def test_buttons_that_are_unavailable_for_one_reason_share_a_line(books):
    await books.open(debt=5)
    await books.play(AddCondition(kind="credit_limit"), AddCondition(kind="frozen"))
    card = await books.card("crew")
    assert card.disabled == ["Shore Leave", "Borrow", "Pay a bill"]
    assert [line.partition(" unavailable")[0] for line in card.lines if "unavailable" in line] == [
        "**Shore Leave** and **Borrow** are",
        "**Pay a bill** is",
    ]


def test_any_button_that_its_example_disables_says_why():
    assert drawn_card("more").lines[2:] == [
        "**Reduce Debt** is unavailable. Debt is already 0, so there is nothing to reduce.",
        "**Reduce Outlaw** is unavailable. Outlaw is already 0, so there is nothing to reduce.",
    ]


def test_a_full_console_says_why_no_note_or_job_can_be_added():
    fines = [Fine(id=f"f{number}", amount=1) for number in range(200)]
    assert "**Note** are unavailable. A crew can have at most 200 things open." in drawn_card("crew", fines=fines)
    assert "**Add Debt** and **Add a job** are unavailable." in drawn_card("warden", fines=fines)
