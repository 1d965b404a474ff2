"""`/log`."""

import re


async def test_the_log_pages_newest_first_and_opens_an_entry(table):
    await table.open(debt=20)
    await table.do("debtcheck", dice="12", reason="Late again")
    for _ in range(12):
        await table.do("debt reduce", amount=1)
    pages = await table.pages(await table.do("log", by=table.stranger), "Older")
    assert re.findall(r"#(\d+)", "\n".join(page.text for page in pages)) == [str(n) for n in range(15, 0, -1)]
    assert [page.private for page in pages] == [False, True, True]
    full = await table.choose(pages[-1], "#3 Debt Check (Frozen)")
    assert "Late again" in full and "No spending credits" in full and "Warden" in full
