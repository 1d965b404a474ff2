"""The Warden's letters, the last job, and the ways in which an arrest, a repossession or a life can end."""

import json

import pytest

from tests.helpers.table import labels_of, parts

pytestmark = pytest.mark.sqlite_only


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


async def last_job(table, by=None):
    (line,) = [line for line in (await table.tap("Warden", by=by)).text.splitlines() if "job" in line]
    return line


async def test_the_card_says_when_the_crew_last_finished_a_job(table):
    await table.open(debt=9)
    await table.do("payday")
    assert "No finished job" in await last_job(table)
    first = int(table.services.clock.now)
    await table.do("job pay", worth=0)
    table.services.clock.now += 1000
    await table.do("job shadow", reward="cargo")
    second = await table.entries()
    await table.do("outlaw add", amount=1)
    assert f"<t:{first + 1000}:R>" in await last_job(table)
    await table.do("undo", entry=second)
    assert f"<t:{first}:R>" in await last_job(table)

    export = await table.export()
    undated = {**export, "log": [{**entry, "at": None} for entry in export["log"]]}
    await table.do("undo")
    assert f"<t:{first + 1000}:R>" in await last_job(table)
    for name, file, wanted in (("Copy", export, f"<t:{first}:R>"), ("Undated", undated, f"in #{second - 1}.")):
        table.channel = table.guild.create_text_channel(name.lower())
        await table.say("crew import", by=table.admin, name=name, file=("a.json", json.dumps(file).encode()))
        assert wanted in await last_job(table, by=table.admin)


async def resist(table, face):
    return await table.press(await table.do("outlawcheck", dice=face), "Resist arrest", by=table.player)


async def custody(table):
    return [matter["sentence"] for matter in (await table.crew())["matters"] if matter["kind"] == "custody"]


@pytest.mark.parametrize(
    ("face", "sentence", "told"),
    [("11", "prison", "bound for prison"), ("16", "execution", "to await"), ("20", "execution", "to await")],
)
async def test_a_crew_that_resists_can_be_captured(table, face, sentence, told):
    await table.open(outlaw=20)
    table.will_roll(1, 1)  # resisting at Outlaw 20 brings a check of its own, which leaves Captured standing
    result = await resist(table, face)
    await table.do("debtcheck")
    captured = await table.press(result, "Captured (Warden)")
    assert f"in custody, and {'a prison colony' if sentence == 'prison' else 'execution'} awaits" in captured
    assert "cooperation" not in captured and await custody(table) == [sentence]
    assert "Captured (Warden)" not in labels_of(result.message)
    assert f"was captured, {told}" in await table.tap("Recap")
    assert "Captured (Warden)" in (await table.do("undo")).labels and await custody(table) == []


async def test_capture_lapses_at_the_next_outlaw_check_and_is_for_one_arrest(table):
    await table.open(outlaw=12)
    first = await resist(table, "11")
    number = await table.entries()
    assert "Captured" not in await table.tap() and not [
        label for label in (await table.tap()).labels if "Captured" in label
    ]
    from_the_log = await table.choose(await table.say("log"), f"#{number}")
    await table.do("outlawcheck", dice="20")
    assert "Captured (Warden)" not in labels_of(first.message)
    undone = await table.do("undo")
    assert "can still be captured" in undone and "Captured (Warden)" in undone.labels
    assert "Captured (Warden)" not in (await table.do("redo")).labels
    await resist(table, "11")
    assert "Captured (Warden)" not in (await table.choose(await table.say("log"), f"#{number}")).labels
    assert "another Outlaw Check" in await table.press(from_the_log, "Captured")
    assert await custody(table) == []


async def test_undoing_the_resistance_leaves_nobody_to_capture(table):
    await table.open(outlaw=12)
    await resist(table, "11")
    assert "captured" not in await table.do("undo")


async def test_capture_never_lightens_a_sentence_and_holds_up_a_take_back(table):
    await table.open(outlaw=16)
    await table.press(await table.do("outlawcheck", dice="16"), "Surrender", by=table.player)
    result = await resist(table, "11")
    resisted = await table.entries()
    assert "execution awaits" in await table.press(result, "Captured")
    assert await custody(table) == ["execution"]
    await table.refused("undo", "(Captured) depends on it", entry=resisted)


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        (["Fought off"], "The crew fought off the repossession squad."),
        (["Repossessed", {"taken": "the loader"}], "The repossession went ahead: *the loader*."),
        (["Settled"], "The repossession was settled."),
    ],
)
async def test_a_foreclosure_ends_in_three_ways(table, steps, told):
    await table.open(debt=20)
    await table.do("debtcheck", dice="20")
    result = await table.tap(*steps)
    assert (await table.crew())["matters"] == [] and told in await table.tap("Recap")
    took_something = len(steps) == 2
    assert ("**Take what was repossessed off the sheets.**" in result) == took_something
    assert (
        "**Put what was repossessed back on the sheets.**\n*the loader*" in await table.do("undo")
    ) == took_something


async def test_a_contractor_can_die_or_leave(table):
    await table.open(debt=20)
    for name in ("Parker", "Pike", "Quill", "Rook"):
        await table.do("contractor hire", name=name, salary="5", loyalty=5)
    await table.do("debtcheck", dice="15")
    died = await table.do("contractor dismiss", name="Parker", died=True, reason="The vents")
    assert "**Parker died**" in died and died.answers == []
    assert "Undo #8: Contractor removed" in (await table.tap("Warden")).labels
    await table.tap("Warden", "More", "Remove a character", {"character": "Pike", "fate": "Died"})
    await table.tap("Warden", "More", "Remove a character", {"character": "Quill", "fate": "Left"})
    await table.do("contractor dismiss", name="Rook")
    crew = await table.crew()
    assert crew["contractors"] == crew["matters"] == []
    told = "- Parker died: *The vents*.\n- Pike died.\n- Quill left the crew.\n- The crew let Rook go."
    assert told in await table.tap("Recap")


@pytest.mark.parametrize(("answer", "purse"), [({}, 900), ({"credits": "Lost"}, 0)])
async def test_one_form_settles_a_death(table, answer, purse):
    await table.aboard(credits="900")
    result = await table.tap("Warden", "More", "Remove a character", {"character": "Ada", "fate": "Died", **answer})
    assert "**Ada died**" in result and "Add my character" in result.labels
    assert (await table.crew())["purse"] == purse and await table.each("name") == ["Brann"]


async def test_the_form_does_not_ask_about_credits_that_nobody_has(table):
    await table.aboard()
    form = await table.tap("Warden", "More", "Remove a character")
    assert "credits" not in [part.get("custom_id") for part in parts(form.modal)]


async def test_a_typed_name_that_a_character_and_a_contractor_share_is_asked_about(table):
    crew = {
        "name": "Tin Widow",
        "characters": [{"name": f"Hand {number}"} for number in range(25)],
        "contractors": [{"name": "hand 3", "salary": 1, "loyalty": 1}],
    }
    await table.say("crew import", by=table.admin, file=("a.json", json.dumps(crew).encode()))
    question = await table.tap(
        "Warden", "More", "Remove a character", {"character": "Hand 3", "fate": "Died"}, by=table.admin
    )
    await table.press(question, "The contractor", by=table.admin)
    crew = await table.crew()
    assert crew["contractors"] == [] and len(crew["characters"]) == 25


async def test_undoing_a_ticket_lets_the_fine_be_paid_on_the_spot_again(table):
    await table.open(outlaw=4)
    await table.press(await table.do("outlawcheck", dice="2 3"), "Take ticket")
    assert "can be paid on the spot again" in await table.do("undo")
