"""Where the bot could only guess, it asks with buttons."""

import pytest

from tests.helpers.table import labels_of


async def test_questions_follow_one_another_with_the_same_dice(table):
    await table.open(debt=10)
    await table.do("player add", user=table.member("Second"))
    await table.do("character add", by=table.player, name="Oda")
    await table.do("job add", title="Heist", worth=4)
    split = await table.press(await table.refused("job pay", "Which job?", dice="5 5"), "Heist")
    paid = await table.press(split, "Split 2 ways")
    assert "Oda and Second each gain 5,000cr" in paid and "keeps theirs on their sheet" in paid
    assert (await table.each("credits"), (await table.crew())["debt"]) == ([5000], 6)


async def test_a_question_about_a_job_lapses_when_its_worth_changes(table):
    await table.open(debt=10)
    await table.do("job add", title="Heist", worth=4)
    question = await table.refused("job pay", "Which job?")
    await table.do("job edit", job="Heist", worth=1)
    assert "Job: Heist (worth 1) has changed" in await table.press(question, "Heist")


@pytest.mark.parametrize("steps", [["Payday"], ["Share out", {"amount": "900"}]])
async def test_a_card_is_redrawn_once_its_question_is_answered(table, steps):
    await table.aboard()
    await table.do("player add", user=table.member("Kestrel"))
    card = await table.tap("Warden")
    question = await table.press(card, steps[0])
    if question.modal:
        question = await table.submit(question, **steps[1])
    await table.press(question, "Split 3 ways")
    undo = f"Undo #{await table.entries()}"
    assert any(label.startswith(undo) for label in labels_of(card.message))
    assert "Kestrel each gain" in await table.press(card, "Payday")
