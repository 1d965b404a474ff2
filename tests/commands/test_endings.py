"""The Warden's letters, the last job, and the ways in which an arrest, a repossession or a life can end."""

import json

import pytest

from tests.helpers.table import labels_of, parts


@pytest.fixture
def empty_url(sqlite_url):
    return sqlite_url


async def write(t, letter, **fields):
    return await t.tap("Warden", "More", "Write a letter", {"letter": letter, **fields})


async def wiki(t):
    return (await t.file(format="markdown")).decode()


async def test_a_letter_keeps_its_paragraphs_and_is_quoted(t):
    await t.open(debt=5, creditor="Halcyon")
    before = await t.crew()
    posted = await write(t, "  Dear crew,\r\nhello\n\n \n\n**Gain 2 Stress.** @everyone\n")
    assert "*Dear crew,*\n*hello*\n\n*\\*\\*Gain 2 Stress.\\*\\* @\u200beveryone*\n— Halcyon" in posted
    assert not posted.private and await t.crew() == before
    assert "Halcyon wrote to the crew. *Dear crew, / hello / " in await t.tap("Recap")
    assert "- Halcyon wrote to the crew.\n  > Dear crew,\n  >\n  > hello\n" in await wiki(t)
    await t.do("undo")
    assert "Dear crew" not in await t.tap("Recap") and "Dear crew" not in await wiki(t)


async def test_a_letter_can_be_unsigned_but_not_blank(t):
    await t.open()
    assert "cannot be blank" in await write(t, "\u2800\n\u200b")
    assert "—" not in await write(t, "Leave now")
    assert "Someone wrote to the crew." in await t.tap("Recap")


async def test_the_longest_letter_fits_everywhere(t):
    await t.open()
    letter = "*\n" * 299 + "*"
    assert (await write(t, letter)).text.count("\\*") == 300
    assert (await t.tap("Recap")).text.count("\\*") == 300


async def last_job(t, by=None):
    (line,) = [line for line in (await t.tap("Warden", by=by)).text.splitlines() if "job" in line]
    return line


async def test_the_card_says_when_the_crew_last_finished_a_job(t):
    await t.open(debt=9)
    await t.do("payday")
    assert "No finished job" in await last_job(t)
    first = int(t.services.clock.now)
    await t.do("job pay", worth=0)
    t.services.clock.now += 1000
    await t.do("job shadow", reward="cargo")
    second = await t.entries()
    await t.do("outlaw add", amount=1)
    assert f"<t:{first + 1000}:R>" in await last_job(t)
    await t.do("undo", entry=second)
    assert f"<t:{first}:R>" in await last_job(t)

    export = await t.export()
    undated = {**export, "log": [{**entry, "at": None} for entry in export["log"]]}
    await t.do("undo")
    assert f"<t:{first + 1000}:R>" in await last_job(t)
    for name, file, wanted in (("Copy", export, f"<t:{first}:R>"), ("Undated", undated, f"in #{second - 1}.")):
        t.channel = t.guild.create_text_channel(name.lower())
        await t.say("crew import", by=t.admin, name=name, file=("a.json", json.dumps(file).encode()))
        assert wanted in await last_job(t, by=t.admin)


async def resist(t, face):
    return await t.press(await t.do("outlawcheck", dice=face), "Resist arrest", by=t.player)


async def custody(t):
    return [matter["sentence"] for matter in (await t.crew())["matters"] if matter["kind"] == "custody"]


@pytest.mark.parametrize(
    ("face", "sentence", "told"),
    [("11", "prison", "bound for prison"), ("16", "execution", "to await"), ("20", "execution", "to await")],
)
async def test_a_crew_that_resists_can_be_captured(t, face, sentence, told):
    await t.open(outlaw=20)
    t.will_roll(1, 1)  # resisting at Outlaw 20 brings a check of its own, which leaves Captured standing
    result = await resist(t, face)
    await t.do("debtcheck")
    captured = await t.press(result, "Captured (Warden)")
    assert f"in custody, and {'a prison colony' if sentence == 'prison' else 'execution'} awaits" in captured
    assert "cooperation" not in captured and await custody(t) == [sentence]
    assert "Captured (Warden)" not in labels_of(result.message)
    assert f"was captured, {told}" in await t.tap("Recap")
    assert "Captured (Warden)" in (await t.do("undo")).labels and await custody(t) == []


async def test_capture_lapses_at_the_next_outlaw_check_and_is_for_one_arrest(t):
    await t.open(outlaw=12)
    first = await resist(t, "11")
    number = await t.entries()
    assert "Captured" not in await t.tap() and not [label for label in (await t.tap()).labels if "Captured" in label]
    from_the_log = await t.choose(await t.say("log"), f"#{number}")
    await t.do("outlawcheck", dice="20")
    assert "Captured (Warden)" not in labels_of(first.message)
    undone = await t.do("undo")
    assert "can still be captured" in undone and "Captured (Warden)" in undone.labels
    assert "Captured (Warden)" not in (await t.do("redo")).labels
    await resist(t, "11")
    assert "Captured (Warden)" not in (await t.choose(await t.say("log"), f"#{number}")).labels
    assert "another Outlaw Check" in await t.press(from_the_log, "Captured")
    assert await custody(t) == []


async def test_undoing_the_resistance_leaves_nobody_to_capture(t):
    await t.open(outlaw=12)
    await resist(t, "11")
    assert "captured" not in await t.do("undo")


async def test_capture_never_lightens_a_sentence_and_holds_up_a_take_back(t):
    await t.open(outlaw=16)
    await t.press(await t.do("outlawcheck", dice="16"), "Surrender", by=t.player)
    result = await resist(t, "11")
    resisted = await t.entries()
    assert "execution awaits" in await t.press(result, "Captured")
    assert await custody(t) == ["execution"]
    await t.refused("undo", "(Captured) depends on it", entry=resisted)


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        (["Fought off"], "The crew fought off the repossession squad."),
        (["Repossessed", {"taken": "the loader"}], "The repossession went ahead: *the loader*."),
        (["Settled"], "The repossession was settled."),
    ],
)
async def test_a_foreclosure_ends_in_three_ways(t, steps, told):
    await t.open(debt=20)
    await t.do("debtcheck", dice="20")
    result = await t.tap(*steps)
    assert (await t.crew())["matters"] == [] and told in await t.tap("Recap")
    took_something = len(steps) == 2
    assert ("**Take what was repossessed off the sheets.**" in result) == took_something
    assert ("**Put what was repossessed back on the sheets.**\n*the loader*" in await t.do("undo")) == took_something


async def test_a_contractor_can_die_or_leave(t):
    await t.open(debt=20)
    for name in ("Parker", "Pike", "Quill", "Rook"):
        await t.do("contractor hire", name=name, salary="5", loyalty=5)
    await t.do("debtcheck", dice="15")
    died = await t.do("contractor dismiss", name="Parker", died=True, reason="The vents")
    assert "**Parker died**" in died and died.answers == []
    assert "Undo #8: Contractor removed" in (await t.tap("Warden")).labels
    await t.tap("Warden", "More", "Remove a character", {"character": "Pike", "fate": "Died"})
    await t.tap("Warden", "More", "Remove a character", {"character": "Quill", "fate": "Left"})
    await t.do("contractor dismiss", name="Rook")
    crew = await t.crew()
    assert crew["contractors"] == crew["matters"] == []
    told = "- Parker died: *The vents*.\n- Pike died.\n- Quill left the crew.\n- The crew let Rook go."
    assert told in await t.tap("Recap")


@pytest.mark.parametrize(("answer", "purse"), [({}, 900), ({"credits": "Lost"}, 0)])
async def test_one_form_settles_a_death(t, answer, purse):
    await t.aboard(credits="900")
    result = await t.tap("Warden", "More", "Remove a character", {"character": "Ada", "fate": "Died", **answer})
    assert "**Ada died**" in result and "Add my character" in result.labels
    assert (await t.crew())["purse"] == purse and await t.each("name") == ["Brann"]


async def test_the_form_does_not_ask_about_credits_that_nobody_has(t):
    await t.aboard()
    form = await t.tap("Warden", "More", "Remove a character")
    assert "credits" not in [part.get("custom_id") for part in parts(form.modal)]


async def test_a_typed_name_that_a_character_and_a_contractor_share_is_asked_about(t):
    crew = {
        "name": "Tin Widow",
        "characters": [{"name": f"Hand {number}"} for number in range(25)],
        "contractors": [{"name": "hand 3", "salary": 1, "loyalty": 1}],
    }
    await t.say("crew import", by=t.admin, file=("a.json", json.dumps(crew).encode()))
    question = await t.tap("Warden", "More", "Remove a character", {"character": "Hand 3", "fate": "Died"}, by=t.admin)
    await t.press(question, "The contractor", by=t.admin)
    crew = await t.crew()
    assert crew["contractors"] == [] and len(crew["characters"]) == 25


async def test_undoing_a_ticket_lets_the_fine_be_paid_on_the_spot_again(t):
    await t.open(outlaw=4)
    await t.press(await t.do("outlawcheck", dice="2 3"), "Take ticket")
    assert "can be paid on the spot again" in await t.do("undo")
