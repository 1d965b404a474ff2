import pytest


async def test_an_evening_as_debtors(table):
    await table.open(debt=12)
    form = await table.tap("Me", "Add my character", by=table.player)
    assert "Player** plays Vasquez" in await table.submit(form, by=table.player, name="Vasquez", stress=" 9 ")
    job = await table.do("debtcheck", dice="2")
    assert "Only the Warden" in await table.press(job, "Job done", by=table.player)
    table.will_roll(7, 3, 3)
    paid = await table.press(job, "Job done")
    assert paid.text.index("Vasquez gains 10,000cr") < paid.text.index("Debt 12 → 10")
    leave = await table.do("shoreleave start", by=table.player, **{"class": "B"})
    back = await table.press(leave, "Finish leave", by=table.player)
    assert all(words in back for words in ("full Health", "Anxiety", "Stress now: Vasquez 5"))
    await table.do("credits spend", by=table.player, amount="3.5k", character="vasquez")
    await table.refused("credits spend", "ambiguous", by=table.player, amount="3.000")
    assert (await table.crew())["characters"][0]["credits"] == 6500


async def test_a_crew_that_keeps_its_credits_on_paper_pays_from_its_sheets(table):
    await table.aboard(outlaw=8)
    fine = await table.do("outlawcheck", dice="2 7")
    short = await table.press(fine, "Pay now", by=table.player)
    assert short.private and "3,500cr short" in short
    await table.restart()
    assert "take 3,500cr off your sheets" in await table.press(short, "Paid from sheets", by=table.player)
    crew = await table.crew()
    assert (crew["outlaw"], crew["fines"], short.labels, fine.answers) == (7, [], [], [])


async def test_answered_buttons_go_and_undo_brings_them_back(table):
    await table.open(outlaw=20)
    arrest = await table.do("outlawcheck", dice="11")
    assert arrest.answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    await table.press(arrest, "Surrender", by=table.player)
    assert arrest.labels == ["Console"]
    assert (await table.do("undo")).answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    assert (await table.do("outlawcheck", dice="20")).answers == ["Resist arrest", "Escaped (Warden)"]


async def test_permission_is_checked_when_the_button_is_pressed(table):
    await table.open(outlaw=10)
    bribe = await table.do("outlawcheck", dice="6 1")
    await table.do("player remove", user=table.player)
    assert "not in" in await table.press(bribe, "Refuse", by=table.player)


@pytest.mark.parametrize("source", ["result", "status"])
@pytest.mark.parametrize(
    ("dice", "label", "fields", "shown"),
    [
        (
            "6",
            "Name the contractor",
            {"name": "Nephew", "salary": "2k", "loyalty": "15"},
            "Nephew** · Loyalty 15 · 2,000cr",
        ),
        ("17", "Name the port", {"port": "Tethys"}, "**Lockout** (Tethys)"),
        ("18 5", "Name the creditor", {"name": "Orbital Trust"}, "Creditor: Orbital Trust"),
    ],
)
async def test_forms_outlive_a_restart_and_act_once(table, source, dice, label, fields, shown):
    await table.open(debt=18)
    result = await table.do("debtcheck", dice=dice)
    message = result if source == "result" else await table.do("crew status")
    assert "Only the Warden" in await table.press(message, label, by=table.player)
    first, second = await table.press(message, label), await table.press(message, label)
    await table.restart()
    assert not (await table.submit(first, **fields)).private
    assert "already settled" in await table.submit(second, **fields)
    assert shown in await table.do("crew status")


async def test_a_form_is_authorized_on_submit(table):
    await table.open(debt=17)
    form = await table.press(await table.do("debtcheck", dice="17"), "Name the port")
    await table.do("player add", by=table.admin, user=table.warden, warden=False)
    assert "Only the Warden" in await table.submit(form, port="Tethys")


async def test_a_payroll_issue_is_settled_contractor_by_contractor(table):
    await table.open(debt=10)
    await table.do("credits add", amount="2,000")
    for name in ("Bo", "Cy"):
        await table.do("contractor hire", name=name, salary="1500", loyalty=30)
    issue = await table.do("debtcheck", dice="10")
    assert "not in" in await table.choose(issue, "Bo", by=table.stranger)
    assert "Bo stays" in await table.press(
        await table.choose(issue, "Bo", by=table.player), "Pay salary", by=table.player
    )
    table.will_roll(30)
    assert "Cy quits" in await table.press(
        await table.choose(issue, "Cy", by=table.player), "Loyalty save", by=table.player
    )
    crew = await table.crew()
    assert (crew["purse"], crew["matters"], len(crew["contractors"])) == (500, [], 1)


async def test_a_called_check_waits_for_one_player(table):
    await table.open(debt=1)
    call = await table.do("callcheck", kind="debt", reason="Three idle weeks")
    status = await table.do("crew status")
    await table.do("debt set", value=2)
    table.services.clock.now += 90 * 86400
    assert (await table.press(call, "Roll", by=table.stranger)).private
    await table.do("crew status")  # only the newest console is kept tidy, so the first one keeps its button
    assert "against Debt 2" in await table.press(call, "Roll", by=table.player)
    assert "already settled" in await table.press(status, "Roll", by=table.player)
    assert "Roll" not in status.labels


async def test_characters_and_their_players(table):
    await table.open()
    await table.do("character add", name="Hicks", player=table.stranger, credits="900")
    await table.do("character edit", by=table.stranger, name="hicks", new_name="Dwayne", stress=6)
    await table.refused("character edit", "Only the Warden", by=table.player, name="Dwayne", stress=7)
    await table.refused("character edit", "Only the Warden", by=table.player, name="Dwayne", player=table.player)
    await table.refused("character add", "Only the Warden", by=table.player, name="Spy", player=table.admin)
    await table.refused("character edit", "change nothing", name="Dwayne")
    await table.press(
        await table.press(await table.refused("character remove", "What became of", name="Dwayne"), "Left"),
        "To the purse",
    )
    assert (await table.crew())["purse"] == 900
    await table.do("debtcheck", by=table.stranger)
    await table.do("undo")
    await table.do("undo")
    await table.do("credits spend", by=table.stranger, amount="900", character="Dwayne")


async def test_dropping_the_creditors_job_offers_the_check(table):
    await table.open(debt=8)
    await table.do("debtcheck", dice="8")
    dropped = await table.do("job drop", job="behest")
    assert (await table.press(dropped, "Roll Debt Check", by=table.stranger)).private
    assert "against Debt 8" in await table.press(dropped, "Roll Debt Check", by=table.player)


@pytest.mark.parametrize(
    ("adding", "options", "command", "option", "label"),
    [
        ("job add", {"title": "Tow", "worth": 2}, "job pay", "job", "Job: Tow (worth 2)"),
        ("fine add", {"amount": "500"}, "fine pay", "fine", "Fine of 500cr"),
        ("reward add", {"kind": "cargo", "note": "Ice"}, "reward use", "reward", "Cargo: Ice"),
        ("condition add", {"kind": "lockdown"}, "condition lift", "condition", "Lockdown"),
        ("contractor hire", {"name": "Bo", "salary": "1", "loyalty": 5}, "contractor dismiss", "name", "Bo"),
    ],
)
async def test_stored_things_are_suggested_by_id_and_accepted_by_label(table, adding, options, command, option, label):
    await table.open(debt=5)
    await table.do("credits set", amount="500")
    await table.do(adding, **options)
    suggested = await table.suggestions(command, option, label[1:].upper())
    assert list(suggested) == [label]
    for typed in (suggested[label], label):
        await table.do(command, **{option: typed})
        await table.do("undo")


async def test_the_remaining_commands_reach_their_rules(table):
    await table.open(debt=5, outlaw=5)
    assert "loan of 2,000cr" in await table.do("debt borrow", dice="1 1 20", **{"for": "cash"})
    assert "Outlaw 5 → 6" in await table.do("outlaw take", by=table.player, **{"for": "fuel"})
    assert "Outlaw 6 → 4" in await table.do("outlaw reduce", amount=2)
    assert "Split 20,000cr between you" in await table.do("payday", dice="0 0")
    await table.do("job add", title="Tow", worth=1)
    assert "Tow is now worth 3" in await table.do("job edit", job="Tow", worth=3)
    assert "Outlaw 4 → 1" in await table.do("job shadow", reward="bribes", job="Tow")
    await table.do("contractor hire", name="Bo", salary="1", loyalty=5, bonus="2k")
    assert "Loyalty 5 → 50" in await table.do("contractor edit", name="Bo", loyalty=50)
    assert "Loyalty save: Bo passed" in await table.do("contractor loyalty", name="Bo", dice="49")
