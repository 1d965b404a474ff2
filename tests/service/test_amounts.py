import pytest


async def test_an_ambiguous_amount_is_offered_in_each_reading(table):
    await table.aboard(credits="3000")
    question = await table.refused("character edit", "ambiguous", name="Ada", credits="+1,500k")
    assert question.labels == ["1,500,000cr", "1,500cr"]
    await table.press(question, "1,500cr")
    await table.press(await table.tap("Me", "Spend", {"amount": "2.000"}, by=table.player), "2,000cr", by=table.player)
    assert await table.each("credits") == [2500, 3000]


@pytest.mark.parametrize(("bonus", "answer"), [("2000", "2cr"), ("2.000cr", "2cr and 2,000cr")])
async def test_the_answer_about_one_amount_leaves_an_equal_one_alone(table, bonus, answer):
    await table.open()
    await table.do("credits add", amount="5000")
    await table.press(
        await table.refused("contractor hire", "ambiguous", name="Cy", salary="2.000", bonus=bonus, loyalty=3), answer
    )
    crew = await table.crew()
    assert (crew["contractors"][0]["salary"], crew["purse"]) == (2, 3000)
