"""`/crew list`."""

import re


async def test_the_list_gives_the_last_day_of_play_and_an_admin_the_longest_idle(table):
    await table.open("Albatross")
    await table.open()
    await table.do("outlaw add", amount=1, crew="Tin Widow")
    saved, then = await table.file(crew="Tin Widow"), table.services.clock.now
    table.services.clock.now += 86400
    await table.do("outlaw add", amount=1, crew="Albatross")
    await table.do("crew import", by=table.admin, name="Zephyr", file=("a.json", saved))
    listed = await table.do("crew list", by=table.admin)
    assert listed.text.count(f"<t:{then}:d>") == 2 and "Warden" not in listed
    idle = await table.press(listed, "Longest idle", by=table.admin)
    assert idle.private and idle.text.index("Zephyr") < idle.text.index("Albatross") and "Warden" in idle


async def test_the_list_is_paged(table):
    for number in range(30):
        await table.do("crew register", by=table.admin, name=f"{number:02}" + "_" * 58)
    listed = "".join(page.text for page in await table.pages(await table.do("crew list")))
    assert re.findall(r"\*\*(\d\d)\\", listed) == [f"{number:02}" for number in range(30)]
