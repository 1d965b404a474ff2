"""The Warden's letters, and those that a row sends."""


async def write(table, letter, **fields):
    return await table.tap("Warden", "More", "Write a letter", {"letter": letter, **fields})


async def wiki(table):
    return (await table.file(format="markdown")).decode()


async def test_a_letter_keeps_its_paragraphs_and_is_quoted(table):
    await table.open(debt=5, creditor="Halcyon")
    before = await table.crew()
    posted = await write(table, "  Dear crew,\r\nhello\n\n \n\n**Gain 2 Stress.** @everyone\n")
    assert "*Dear crew,*\n*hello*\n\n*\\*\\*Gain 2 Stress.\\*\\* @\u200beveryone*\n— Halcyon" in posted
    assert not posted.private and await table.crew() == before
    assert "Halcyon wrote to the crew. *Dear crew, / hello / " in await table.tap("Recap")
    assert "- Halcyon wrote to the crew.\n  > Dear crew,\n  >\n  > hello\n" in await wiki(table)
    await table.do("undo")
    assert "Dear crew" not in await table.tap("Recap") and "Dear crew" not in await wiki(table)


async def test_a_letter_can_be_unsigned_but_not_blank(table):
    await table.open()
    assert "cannot be blank" in await write(table, "\u2800\n\u200b")
    assert "—" not in await write(table, "Leave now")
    assert "Someone wrote to the crew." in await table.tap("Recap")


async def test_the_longest_letter_fits_everywhere(table):
    await table.open()
    letter = "*\n" * 299 + "*"
    assert (await write(table, letter)).text.count("\\*") == 300
    assert (await table.tap("Recap")).text.count("\\*") == 300


async def test_a_letter_is_not_repeated_after_an_undo_or_a_restart(table):
    await table.open(debt=12, creditor="Halcyon")
    letters = []
    for _ in range(3):
        letters.append((await table.do("debtcheck", dice="3")).message.embeds[0].description)
        await table.do("undo")
        await table.restart()
    assert len(set(letters)) == 3 and all("— Halcyon" in letter for letter in letters)


async def test_a_creditor_who_has_sold_the_debt_signs_nothing_more(table):
    await table.open(debt=18, creditor="Halcyon")
    assert (await table.do("debtcheck", dice="18 3")).text.count("— Halcyon") == 1
    assert "Halcyon" not in await table.do("debtcheck", dice="3")
    chart = await table.do("crew chart")
    assert "Consolidation then Anxiety" in chart.message.attachments[0].description
