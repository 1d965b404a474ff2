"""One short campaign, word for word. To change it, run `pytest --rewrite -k transcript` and read the diff."""

from pathlib import Path

from tests.helpers.table import WEEK

TRANSCRIPT = Path(__file__).parents[1] / "transcript.txt"


class Scribe:
    def __init__(self, table):
        self.table, self.parts = table, []

    def note(self, what, seen):
        text = seen.text if seen.message else "\n".join(form_lines(seen.modal))
        buttons = "".join(f"[{label}]" for label in seen.labels) if seen.message else ""
        self.parts.append("\n".join(filter(None, (f"=== {what}", text, buttons))))
        self.table.services.clock.now += 300
        return seen

    async def say(self, command, **options):
        typed = "".join(
            f" {name}:{value if isinstance(value, str | int) else '@someone'}"
            for name, value in options.items()
            if name != "by"
        )
        return self.note(f"/{command}{typed}", await self.table.say(command, **options))

    async def press(self, seen, label, by=None):
        return self.note(label, await self.table.press(seen, label, by))

    async def tap(self, *steps, by=None):
        return self.note(" > ".join(map(str, steps)), await self.table.tap(*steps, by=by))


def form_lines(form):
    yield form["title"]
    yield from (" - ".join(filter(None, (field["label"], field.get("description")))) for field in form["components"])


async def the_first_evening(scribe, table):
    await scribe.say(
        "crew register", by=table.admin, name="Tin Widow", debt=10, creditor="Halcyon Mutual", warden=table.warden
    )
    await scribe.say("player add", user=table.player)
    await scribe.say("character add", name="Vasquez", stress=7, credits="2000", player=table.player)
    for name in ("Okoro", "Juno"):
        await scribe.say("character add", name=name, credits="2000")
    await scribe.say("debt add", amount=2, reason="A second-hand jump drive", dice="7")
    await scribe.say("contractor hire", name="Pike", salary="1500", loyalty=35)
    await scribe.say("job add", title="Tow the Meridian", worth=2)
    await scribe.press(await scribe.say("debtcheck", reason="Three weeks adrift", dice="10"), "Pay all", table.player)
    await scribe.say("job pay", job="Tow the Meridian", dice="4 2")
    await scribe.say("outlaw add", amount=9, reason="the wrong crew")
    await scribe.say("undo")
    await scribe.say("credits spend", amount="250", character="Vasquez", reason="Noodles", by=table.player)


async def the_second_evening(scribe, table):
    await scribe.tap("Warden", "Who's here", {"here": ["Vasquez", "Okoro"]})
    await scribe.say("debt borrow", reason="Hull breach", dice="1", **{"for": "repair"})
    await scribe.say("outlaw add", amount=12, reason="Left without paying the dock")
    await scribe.press(
        await scribe.say("outlawcheck", reason="Customs inspection", dice="6 1"), "Pay bribe", table.player
    )
    await scribe.press(await scribe.say("outlawcheck", dice="2 3"), "Take ticket", table.player)
    await scribe.say("shoreleave start", port="Prospero", **{"class": "B"})
    await scribe.say("shoreleave finish", dice="11")
    await scribe.say("job shadow", reward="cargo", note="Forty crates of eels")
    arrest = await scribe.press(await scribe.say("outlawcheck", dice="7 9"), "Refuse", table.player)
    await scribe.press(arrest, "Resist arrest", table.player)
    await scribe.press(await scribe.say("outlawcheck", dice="12"), "Surrender", table.player)
    await scribe.tap("Free")
    await scribe.press(await scribe.press(await scribe.say("character remove", name="Okoro"), "Died"), "To the purse")


async def the_third_evening(scribe, table):
    await scribe.say("undo", entry=14)
    await scribe.say("debt set", value=18)
    await scribe.say("debtcheck", dice="18 5")
    await scribe.tap("Name the creditor", {"name": "Tethys Recovery"})
    await scribe.say("debtcheck", dice="9")
    await scribe.tap("Replaced", by=table.player)
    await scribe.say("debtcheck", dice="4")
    await scribe.tap("Crew", "Note", {"note": "Okafor holds the deed to the ship"}, by=table.player)
    await scribe.say("job add", title="Haul ice", worth=2)


async def test_the_transcript_is_current(table, request):
    scribe = Scribe(table)
    for evening in (the_first_evening, the_second_evening, the_third_evening):
        table.services.clock.now += WEEK
        await evening(scribe, table)
    await scribe.say("crew status")
    for card in (["Crew"], ["Me"], ["Me", "Spend"], ["Me", "Give"]):
        await scribe.tap(*card, by=table.player)
    await scribe.tap("Warden")
    await scribe.tap("Warden", "Force leave")
    page = await scribe.tap("Recap", by=table.player)
    while label := next((label for label in ("Next", "Earlier") if label in page.labels), None):
        page = await scribe.press(page, label, table.player)
    await scribe.press(await scribe.press(await scribe.say("log"), "Older"), "Older")
    await scribe.say("odds")
    await scribe.say("job pay", job="Haul ice", worth=20, dice="1 1")
    scribe.parts.append("=== The wiki page\n" + (await table.file(format="markdown")).decode())
    transcript = "\n\n".join(scribe.parts)
    if request.config.getoption("--rewrite"):
        TRANSCRIPT.write_text(transcript, encoding="utf-8")
    assert transcript == TRANSCRIPT.read_text(encoding="utf-8")
