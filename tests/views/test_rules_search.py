from bot.service.requests import ReadRules


async def test_a_search_that_fits_several_topics_gives_the_sentence_of_each(books):
    await books.open()
    assert (await books.do(ReadRules(topic="Wounds may"))).reply.text == "**Shore Leave**"
    several = await books.do(ReadRules(topic="warp cores"))
    assert [line[:60] for line in several.lines] == [
        "**Debt**: Wages, upkeep, simple repairs, fuel and warp cores",
        "**Outlaw**: The crew may also **take** 1 Outlaw for an under",
    ]
    assert (await books.do(ReadRules(topic="table"))).lines[1] == "**Debt table**: see the menu"
