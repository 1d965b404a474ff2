"""One short campaign, word for word. To change it, run `pytest --rewrite -k transcript` and read the diff."""

from pathlib import Path

TRANSCRIPT = Path(__file__).parents[1] / "transcript.txt"
WEEK = 7 * 86400


class Scribe:
    def __init__(self, t):
        self.t, self.parts = t, []

    def note(self, what, seen):
        text = seen.text if seen.message else "\n".join(form_lines(seen.modal))
        buttons = "".join(f"[{label}]" for label in seen.labels) if seen.message else ""
        self.parts.append("\n".join(filter(None, (f"=== {what}", text, buttons))))
        self.t.services.clock.now += 300
        return seen

    async def say(self, command, **options):
        typed = "".join(
            f" {name}:{value if isinstance(value, str | int) else '@someone'}"
            for name, value in options.items()
            if name != "by"
        )
        return self.note(f"/{command}{typed}", await self.t.say(command, **options))

    async def press(self, seen, label, by=None):
        return self.note(label, await self.t.press(seen, label, by))

    async def tap(self, *steps, by=None):
        return self.note(" > ".join(map(str, steps)), await self.t.tap(*steps, by=by))


def form_lines(form):
    yield form["title"]
    yield from (" - ".join(filter(None, (field["label"], field.get("description")))) for field in form["components"])


async def the_first_evening(s, t):
    await s.say("crew register", by=t.admin, name="Tin Widow", debt=10, creditor="Halcyon Mutual", warden=t.warden)
    await s.say("player add", user=t.player)
    await s.say("character add", name="Vasquez", stress=7, credits="2000", player=t.player)
    for name in ("Okoro", "Juno"):
        await s.say("character add", name=name, credits="2000")
    await s.say("debt add", amount=2, reason="A second-hand jump drive", dice="7")
    await s.say("contractor hire", name="Pike", salary="1500", loyalty=35)
    await s.say("job add", title="Tow the Meridian", worth=2)
    await s.press(await s.say("debtcheck", reason="Three weeks adrift", dice="10"), "Pay all", t.player)
    await s.say("job pay", job="Tow the Meridian", dice="4 2")
    await s.say("outlaw add", amount=9, reason="the wrong crew")
    await s.say("undo")
    await s.say("credits spend", amount="250", character="Vasquez", reason="Noodles", by=t.player)


async def the_second_evening(s, t):
    await s.tap("Warden", "Who's here", {"here": ["Vasquez", "Okoro"]})
    await s.say("debt borrow", reason="Hull breach", dice="1", **{"for": "repair"})
    await s.say("outlaw add", amount=12, reason="Left without paying the dock")
    await s.press(await s.say("outlawcheck", reason="Customs inspection", dice="6 1"), "Pay bribe", t.player)
    await s.press(await s.say("outlawcheck", dice="2 3"), "Take ticket", t.player)
    await s.say("shoreleave start", port="Prospero", **{"class": "B"})
    await s.say("shoreleave finish", dice="11")
    await s.say("job shadow", reward="cargo", note="Forty crates of eels")
    arrest = await s.press(await s.say("outlawcheck", dice="7 9"), "Refuse", t.player)
    await s.press(arrest, "Resist arrest", t.player)
    await s.press(await s.say("outlawcheck", dice="12"), "Surrender", t.player)
    await s.tap("Free")
    await s.press(await s.press(await s.say("character remove", name="Okoro"), "Died"), "To the purse")


async def the_third_evening(s, t):
    await s.say("undo", entry=14)
    await s.say("debt set", value=18)
    await s.say("debtcheck", dice="18 5")
    await s.tap("Name the creditor", {"name": "Tethys Recovery"})
    await s.say("debtcheck", dice="9")
    await s.tap("Replaced", by=t.player)
    await s.say("debtcheck", dice="4")
    await s.tap("Crew", "Note", {"note": "Okafor holds the deed to the ship"}, by=t.player)
    await s.say("job add", title="Haul ice", worth=2)


async def test_the_transcript_is_current(t, request):
    s = Scribe(t)
    for evening in (the_first_evening, the_second_evening, the_third_evening):
        t.services.clock.now += WEEK
        await evening(s, t)
    await s.say("crew status")
    for card in (["Crew"], ["Me"], ["Me", "Spend"], ["Me", "Give"]):
        await s.tap(*card, by=t.player)
    await s.tap("Warden")
    await s.tap("Warden", "Force leave")
    page = await s.tap("Recap", by=t.player)
    while label := next((label for label in ("Next", "Earlier") if label in page.labels), None):
        page = await s.press(page, label, t.player)
    await s.press(await s.press(await s.say("log"), "Older"), "Older")
    await s.say("odds")
    await s.say("job pay", job="Haul ice", worth=20, dice="1 1")
    s.parts.append("=== The wiki page\n" + (await t.file(format="markdown")).decode())
    transcript = "\n\n".join(s.parts)
    if request.config.getoption("--rewrite"):
        TRANSCRIPT.write_text(transcript, encoding="utf-8")
    assert transcript == TRANSCRIPT.read_text(encoding="utf-8")
