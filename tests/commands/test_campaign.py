import pytest


async def test_an_evening_as_debtors(t):
    await t.open(debt=12)
    form = await t.tap("Me", "Add my character", by=t.player)
    assert "Player** plays Vasquez" in await t.submit(form, by=t.player, name="Vasquez", stress=" 9 ")
    job = await t.do("debtcheck", dice="2")
    assert "Only the Warden" in await t.press(job, "Job done", by=t.player)
    t.will_roll(7, 3, 3)
    paid = await t.press(job, "Job done")
    assert paid.text.index("Vasquez gains 10,000cr") < paid.text.index("Debt 12 → 10")
    leave = await t.do("shoreleave start", by=t.player, **{"class": "B"})
    back = await t.press(leave, "Finish leave", by=t.player)
    assert all(words in back for words in ("full Health", "Anxiety", "Stress now: Vasquez 5"))
    await t.do("credits spend", by=t.player, amount="3.5k", character="vasquez")
    await t.refused("credits spend", "ambiguous", by=t.player, amount="3.000")
    assert (await t.crew())["characters"][0]["credits"] == 6500


async def test_a_crew_that_keeps_its_credits_on_paper_pays_from_its_sheets(t):
    await t.aboard(outlaw=8)
    fine = await t.do("outlawcheck", dice="2 7")
    short = await t.press(fine, "Pay now", by=t.player)
    assert short.private and "3,500cr short" in short
    await t.restart()
    assert "take 3,500cr off your sheets" in await t.press(short, "Paid from sheets", by=t.player)
    crew = await t.crew()
    assert (crew["outlaw"], crew["fines"], short.labels, fine.answers) == (7, [], [], [])


async def test_answered_buttons_go_and_undo_brings_them_back(t):
    await t.open(outlaw=20)
    arrest = await t.do("outlawcheck", dice="11")
    assert arrest.answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    await t.press(arrest, "Surrender", by=t.player)
    assert arrest.labels == ["Console"]
    assert (await t.do("undo")).answers == ["Surrender", "Resist arrest", "Escaped (Warden)"]
    assert (await t.do("outlawcheck", dice="20")).answers == ["Resist arrest", "Escaped (Warden)"]


async def test_permission_is_checked_when_the_button_is_pressed(t):
    await t.open(outlaw=10)
    bribe = await t.do("outlawcheck", dice="6 1")
    await t.do("player remove", user=t.player)
    assert "not in" in await t.press(bribe, "Refuse", by=t.player)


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
async def test_forms_outlive_a_restart_and_act_once(t, source, dice, label, fields, shown):
    await t.open(debt=18)
    result = await t.do("debtcheck", dice=dice)
    message = result if source == "result" else await t.do("crew status")
    assert "Only the Warden" in await t.press(message, label, by=t.player)
    first, second = await t.press(message, label), await t.press(message, label)
    await t.restart()
    assert not (await t.submit(first, **fields)).private
    assert "already settled" in await t.submit(second, **fields)
    assert shown in await t.do("crew status")


async def test_a_form_is_authorized_on_submit(t):
    await t.open(debt=17)
    form = await t.press(await t.do("debtcheck", dice="17"), "Name the port")
    await t.do("player add", by=t.admin, user=t.warden, warden=False)
    assert "Only the Warden" in await t.submit(form, port="Tethys")


async def test_a_payroll_issue_is_settled_contractor_by_contractor(t):
    await t.open(debt=10)
    await t.do("credits add", amount="2,000")
    for name in ("Bo", "Cy"):
        await t.do("contractor hire", name=name, salary="1500", loyalty=30)
    issue = await t.do("debtcheck", dice="10")
    assert "not in" in await t.choose(issue, "Bo", by=t.stranger)
    assert "Bo stays" in await t.press(await t.choose(issue, "Bo", by=t.player), "Pay salary", by=t.player)
    t.will_roll(30)
    assert "Cy quits" in await t.press(await t.choose(issue, "Cy", by=t.player), "Loyalty save", by=t.player)
    crew = await t.crew()
    assert (crew["purse"], crew["matters"], len(crew["contractors"])) == (500, [], 1)


async def test_a_called_check_waits_for_one_player(t):
    await t.open(debt=1)
    call = await t.do("callcheck", kind="debt", reason="Three idle weeks")
    status = await t.do("crew status")
    await t.do("debt set", value=2)
    t.services.clock.now += 90 * 86400
    assert (await t.press(call, "Roll", by=t.stranger)).private
    await t.do("crew status")  # only the newest console is kept tidy, so the first one keeps its button
    assert "against Debt 2" in await t.press(call, "Roll", by=t.player)
    assert "already settled" in await t.press(status, "Roll", by=t.player)
    assert "Roll" not in status.labels


async def test_characters_and_their_players(t):
    await t.open()
    await t.do("character add", name="Hicks", player=t.stranger, credits="900")
    await t.do("character edit", by=t.stranger, name="hicks", new_name="Dwayne", stress=6)
    await t.refused("character edit", "Only the Warden", by=t.player, name="Dwayne", stress=7)
    await t.refused("character edit", "Only the Warden", by=t.player, name="Dwayne", player=t.player)
    await t.refused("character add", "Only the Warden", by=t.player, name="Spy", player=t.admin)
    await t.refused("character edit", "change nothing", name="Dwayne")
    await t.press(
        await t.press(await t.refused("character remove", "What became of", name="Dwayne"), "Left"), "To the purse"
    )
    assert (await t.crew())["purse"] == 900
    await t.do("debtcheck", by=t.stranger)
    await t.do("undo")
    await t.do("undo")
    await t.do("credits spend", by=t.stranger, amount="900", character="Dwayne")


async def test_dropping_the_creditors_job_offers_the_check(t):
    await t.open(debt=8)
    await t.do("debtcheck", dice="8")
    dropped = await t.do("job drop", job="behest")
    assert (await t.press(dropped, "Roll Debt Check", by=t.stranger)).private
    assert "against Debt 8" in await t.press(dropped, "Roll Debt Check", by=t.player)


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
async def test_stored_things_are_suggested_by_id_and_accepted_by_label(t, adding, options, command, option, label):
    await t.open(debt=5)
    await t.do("credits set", amount="500")
    await t.do(adding, **options)
    suggested = await t.suggestions(command, option, label[1:].upper())
    assert list(suggested) == [label]
    for typed in (suggested[label], label):
        await t.do(command, **{option: typed})
        await t.do("undo")


async def test_the_remaining_commands_reach_their_rules(t):
    await t.open(debt=5, outlaw=5)
    assert "loan of 2,000cr" in await t.do("debt borrow", dice="1 1 20", **{"for": "cash"})
    assert "Outlaw 5 → 6" in await t.do("outlaw take", by=t.player, **{"for": "fuel"})
    assert "Outlaw 6 → 4" in await t.do("outlaw reduce", amount=2)
    assert "Split 20,000cr between you" in await t.do("payday", dice="0 0")
    await t.do("job add", title="Tow", worth=1)
    assert "Tow is now worth 3" in await t.do("job edit", job="Tow", worth=3)
    assert "Outlaw 4 → 1" in await t.do("job shadow", reward="bribes", job="Tow")
    await t.do("contractor hire", name="Bo", salary="1", loyalty=5, bonus="2k")
    assert "Loyalty 5 → 50" in await t.do("contractor edit", name="Bo", loyalty=50)
    assert "Loyalty save: Bo passed" in await t.do("contractor loyalty", name="Bo", dice="49")
