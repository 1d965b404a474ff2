"""Taking back one entry. The result says what became of everything that the entry did."""

import re
from dataclasses import replace

import pytest

from bot.rules.actions.debt import ReduceDebt
from bot.service import take_back_plan
from bot.service.use_cases import play
from tests.helpers.service import context
from tests.helpers.table import bold, labels_of


async def entry(table, command, **options):
    await table.do(command, **options)
    return await table.entries()


async def test_a_figure_copied_later_is_kept_and_its_order_has_an_if(table):
    await table.open(debt=9)
    payday, lockdown = await entry(table, "payday", dice="3 3"), await entry(table, "debtcheck", dice="7")
    await table.do("character add", name="Ada", credits="3000", min_stress=3, by=table.player)
    await table.do("character add", name="Brann", credits="3000")
    first = await table.do("undo", entry=payday)
    order = "If the figures copied in #5 and #6 included this, Ada and Brann each take their part of the 6,000cr off."
    assert f"**{order}** The books keep them until corrected." in first and "Take your shares" not in first
    second = await table.do("undo", entry=lockdown)
    assert "**If the figure copied in #5 included this, Ada takes 1 Minimum Stress off.**" in second
    assert "**If their sheet followed this before they joined the roster, Brann takes 1 Minimum Stress off.**" in second
    assert (await table.each("credits"), await table.each("min_stress")) == ([3000, 3000], [3, 2])
    assert 'for an "if" in that take back changes it back' in await table.do("undo")


async def test_whoever_copied_no_figure_still_gets_a_plain_order(table):
    await table.open()
    await table.do("player add", user=table.stranger)
    payday = await entry(table, "payday", dice="3 3")
    await table.do("character add", name="Ada", credits="3000", by=table.player)
    taken = await table.do("undo", entry=payday)
    assert "**Anyone with a part in the 6,000cr who is not named below takes it off their sheet.**" in taken


async def test_a_players_share_that_went_into_their_new_character_is_ordered_once(table):
    await table.aboard()
    await table.do("player add", user=table.stranger)
    await table.press(await table.say("payday", dice="3 3"), "Split 3 ways")
    payday = await table.entries()
    await table.do("character add", name="Cole", credits="2000", by=table.stranger)
    taken = await table.do("undo", entry=payday)
    assert "included this, Cole takes 2,000cr off." in taken and "Stranger" not in taken


@pytest.mark.parametrize(
    ("options", "command", "order"),
    [
        ({"character": "Ada"}, "credits add", "Ada takes 500cr off"),
        ({"character": "Ada"}, "credits spend", "Ada gains 500cr"),
        ({}, "credits add", "the purse loses 500cr"),
    ],
)
async def test_a_balance_that_was_set_later_stays(table, options, command, order):
    await table.aboard(credits="1000")
    number = await entry(table, command, amount="500", **options)
    await table.do("credits set", amount="70", **options)
    taken = await table.do("undo", entry=number)
    assert f"**If the figure copied in #{number + 1} included this, {order}.**" in taken and "Because" not in taken


async def test_a_copy_that_a_final_notice_has_emptied_since_needs_no_if(table):
    await table.aboard(debt=17)
    number = await entry(table, "credits add", amount="500", character="Ada")
    await table.do("credits set", amount="70", character="Ada")
    await table.do("debtcheck", dice="16")
    taken = await table.do("undo", entry=number)
    assert "Ada's credits in the books stay as they are" in taken and "If" not in taken


async def test_what_a_later_entry_keeps_is_named_with_its_number(table):
    await table.open(debt=5)
    added = await entry(table, "debt add", amount=7, dice="12")
    await table.do("debt set", value=9)
    await table.do("debt reduce", amount=1)
    taken = await table.do("undo", entry=added)
    assert "Because of #4 (Debt corrected), Debt stays as it is." in taken
    assert "Because of #5 (Debt reduced), Frozen stays off the books." in taken


async def test_an_entry_that_did_nothing_says_so(table):
    await table.open(debt=5)
    assert "That changes nothing" in await table.do("undo", entry=await entry(table, "debtcheck", dice="20"))


async def test_gear_that_broke_again_is_not_mended(table):
    await table.open(debt=9)
    first = await entry(table, "debtcheck", dice="5")
    await table.do("debtcheck", dice="5")
    taken = await table.do("undo", entry=first)
    assert "the need to replace the best armor stays" in taken and "not broken after all" not in taken


async def test_a_save_that_is_taken_back_leaves_its_contractor_undecided_again(table):
    await table.open(debt=15)
    for name in ("Pike", "Quill"):
        await table.do("contractor hire", name=name, salary="1", loyalty=50)
    await table.do("debtcheck", dice="15")
    saved = await entry(table, "contractor loyalty", name="Pike", dice="1")
    assert "Headhunter: 2 contractors undecided" in await table.do("undo", entry=saved)


async def test_a_take_back_says_which_parts_it_cannot_reach(table):
    await table.aboard()
    edited = await entry(table, "character edit", name="Ada", stress=5, player=table.stranger)
    await table.press(await table.say("payday", dice="1 2"), "Roster only")
    assert "The answer about who has a share stays." in await table.do("undo", entry=edited + 1)
    assert "The change of player stays." in await table.do("undo", entry=edited)


async def test_with_credits_untracked_orders_follow_a_rename_and_a_final_notice(table):
    await table.aboard(debt=17)
    await table.do("houserules", track_credits=False)
    away = await entry(table, "character edit", name="Brann", away=True)
    notice = await entry(table, "debtcheck", dice="16")
    await table.do("payday", dice="3 3")
    renamed = await entry(table, "character edit", name="Ada", new_name="Adah")
    await table.do("payday", dice="1 1")
    taken = await table.do("undo", entry=away)
    assert f"**Brann works out their credits again, without #{away}.** #{notice}, " in taken
    assert "**Adah takes 4,000cr off.**" in taken and "Brann gains" not in taken
    assert "cr" not in (await table.do("undo", entry=renamed)).text.split("\n", 1)[1]


async def test_paper_that_a_later_final_notice_or_leave_has_set_is_said_to_stay(table):
    await table.open(debt=17)
    payday, anxiety = await entry(table, "payday", dice="3 3"), await entry(table, "debtcheck", dice="3")
    await table.do("shoreleave start", **{"class": "S"})
    await table.do("shoreleave finish", dice="16")
    taken = await table.do("undo", entry=payday)
    assert "The Final Notice in #6 emptied the sheets" in taken and "6,000cr" not in taken
    assert "works out their Stress again, without #4.** #6 still counts." in await table.do("undo", entry=anxiety)


async def test_what_a_button_on_its_result_led_to_must_be_taken_back_first(table):
    await table.aboard(debt=12)
    await table.do("reward add", kind="cargo")
    await table.press(await table.do("reward use", reward="cargo"), "Payday")
    paid = await table.entries()
    await table.refused("undo", f"#{paid} (Payday) depends on it", entry=paid - 1)
    await table.do("debtcheck", dice="12")
    await table.press(await table.do("debt set", value=3), "Count as reduced")
    counted = await table.entries()
    await table.refused("undo", f"#{counted} (Counted as reduced) depends on it", entry=counted - 1)


async def test_the_only_character_does_not_return_to_take_everyones_part(table):
    await table.open()
    await table.do("character add", name="Ada", player=table.player)
    await table.do("player add", user=table.stranger)
    await table.press(await table.say("character remove", name="Ada"), "Died")
    died = await table.entries()
    await table.do("payday", dice="3 3")
    await table.refused("undo", "left to the table", entry=died)


async def test_an_unrelated_take_back_moves_no_share_after_a_character_has_come_back_and_gone_again(table):
    await table.aboard()
    unrelated = await entry(table, "outlaw add", amount=1)
    for comes_back in (True, False):
        await table.tap("Warden", "More", "Remove a character", {"character": "Brann", "fate": "Died"})
        if comes_back:
            await table.do("undo", entry=await table.entries())
    await table.press(await table.say("payday", dice="3 3"), "Split 2 ways")
    assert "cr" not in await table.do("undo", entry=unrelated) and await table.each("credits") == [3000]


async def test_a_player_keeps_their_share_when_the_adding_of_their_character_is_taken_back(table):
    await table.aboard(credits="1000")
    unrelated = await entry(table, "outlaw add", amount=1)
    await table.do("player add", user=table.stranger)
    added = await entry(table, "character add", name="Cole", by=table.stranger)
    await table.do("credits spend", amount="900")
    await table.do("payday", dice="3 3")
    taken = await table.do("undo", entry=added)
    assert "**Stranger takes 300cr off.**" in taken, "Cole had nothing to pay the bill with, and a sheet pays its part"
    assert await table.each("credits") == [2700, 2700]
    assert "cr" not in await table.do("undo", entry=unrelated)


async def test_taking_back_the_whole_roster_moves_nothing_on_paper(table):
    await table.open()
    await table.do("player add", user=table.stranger)
    added = await entry(table, "character add", name="Ada")
    await table.press(await table.say("payday", dice="3 3"), "Split 3 ways")
    assert "**" not in (await table.do("undo", entry=added)).message.embeds[0].description


async def test_a_payday_that_was_granted_by_hand_is_named_when_cargo_returns(table):
    await table.aboard()
    await table.do("reward add", kind="cargo")
    used = await entry(table, "reward use", reward="cargo")
    await table.do("payday", dice="3 3")
    assert f"The Payday in #{used + 1} stays. If it was for this cargo" in await table.do("undo", entry=used)


async def test_whoever_was_away_has_no_part_to_take_off(table):
    await table.open()
    await table.do("player add", user=table.stranger)
    await table.tap("Me", "Away", by=table.stranger)
    payday = await entry(table, "payday", dice="3 3")
    await table.do("character add", name="Cole", credits="50", by=table.stranger)
    taken = await table.do("undo", entry=payday)
    assert "Stranger was away" in taken and "Cole" not in taken


async def test_the_purse_stands_in_for_a_character_whose_credits_went_there(table):
    await table.aboard()
    payday = await entry(table, "payday", dice="3 3")
    await table.press(await table.press(await table.say("character remove", name="Brann"), "Died"), "To the purse")
    taken = await table.do("undo", entry=payday)
    assert f"Brann left the roster in #{payday + 1}, and the purse stands in for their credits." in taken


async def test_with_no_roster_a_bill_that_the_purse_now_pays_comes_back_to_the_sheets(table):
    await table.open()
    await table.do("credits add", amount="900")
    await table.do("credits spend", amount="900")
    mistake = await table.entries()
    assert bold(await table.do("credits spend", amount="200")) == ["Between you, take 200cr off your sheets."]
    assert bold(await table.do("undo", entry=mistake)) == ["Between you, put 200cr on your sheets."]
    assert (await table.crew())["purse"] == 700
    assert bold(await table.do("undo")) == ["Between you, take 200cr off your sheets."]


async def test_with_no_roster_a_payday_that_was_seized_since_is_not_taken_off_again(table):
    await table.open(debt=16)
    await table.do("payday", dice="5 5")
    mistake = await table.entries()
    assert bold(await table.do("undo")) == ["Take your shares of the 10,000cr back off your sheets."]
    await table.do("redo")
    await table.do("debtcheck", dice="16")
    assert bold(await table.do("undo", entry=mistake)) == []


async def test_a_stat_that_a_later_result_would_have_spared_is_restored(table):
    await table.aboard(debt=5)
    await table.do("character edit", name="Ada", stress=19)
    await table.do("debtcheck", dice="3")
    mistake = await table.entries()
    await table.do("debtcheck", dice="3")
    assert bold(await table.do("undo", entry=mistake)) == [
        "Brann takes 1 Stress off.",
        "Ada restores 1 to the lowered Stat or Save.",
    ]
    assert "Ada loses 1 from a relevant Stat or Save." in bold(await table.do("undo"))


async def test_one_entry_is_taken_back_once_and_that_can_be_undone(table):
    await table.aboard(debt=12)
    await table.do("debtcheck", dice="12")
    await table.do("job pay", worth=4, dice="5 5")
    mistake = await table.entries()
    await table.do("debt add", amount=1, dice="8")
    before = await table.crew()
    taken = await table.do("undo", entry=mistake)
    assert "Ada and Brann each take 5,000cr off" in taken
    crew = await table.crew()
    assert (crew["debt"], len(crew["jobs"]), crew["conditions"][0]["kind"]) == (13, 1, "frozen")
    assert re.search(rf"#{mistake}\*\* ~~The crew finished .*~~ · undone", (await table.do("log")).text)
    await table.refused("undo", "already undone", entry=mistake)
    await table.refused("undo", "itself an undo", entry=mistake + 2)
    assert "Ada and Brann each gain 5,000cr" in await table.do("undo")
    assert await table.crew() == before and f"**#{mistake}** The crew finished" in await table.do("log")
    await table.do("redo")
    assert await table.crew() == crew
    await table.refused("undo", "already undone", entry=mistake)


async def test_what_cannot_be_taken_back_says_why(table, monkeypatch):
    await table.open(debt=12)
    await table.do("debt reduce", amount=1)
    await table.do("debt add", amount=9, dice="1")
    await table.do("crew import", by=table.admin, file=("a.json", await table.file()), name="Copy")
    refusal = await table.refused("undo", "never passes 20", entry=3)
    assert all(words in refusal for words in ("#4 (Debt added) depends", "never passes 20", "Take back #4 first"))
    await table.refused("undo", "not registration", entry=1)
    await table.refused("undo", "no entry #99", entry=99)
    await table.refused("undo", "imported", by=table.admin, entry=3, crew="Copy")
    await table.do("undo")
    monkeypatch.setattr(take_back_plan, "REACH", 1)
    await table.refused("undo", "Only the last 1 ", entry=3)
    monkeypatch.setattr(take_back_plan, "REACH", 2)
    assert "Debt 11 → 12" in await table.do("undo", entry=3)  # the gain is undone, so it no longer stands in the way


async def test_take_back_is_offered_to_the_warden_on_an_entry(table):
    await table.aboard(debt=12)
    await table.do("debtcheck", dice="3")
    await table.tap("Me", "Stress +1", by=table.player)
    log = await table.do("log")
    assert "Take back" not in (await table.choose(log, "Anxiety", by=table.player)).labels
    assert "Take back" not in (await table.choose(log, "Stress")).labels
    entry = await table.choose(log, "Anxiety")
    assert "Ada and Brann each take 1 Stress off" in await table.press(entry, "Take back")
    assert await table.each("stress") == [3, 2] and "Take back" not in labels_of(entry.message)


@pytest.mark.parametrize("was_away", [True, False])
async def test_a_take_back_reaches_a_sheet_that_final_notice_spared(table, was_away):
    await table.aboard(debt=17)
    await table.do("player add", user=table.stranger)
    await table.press(await table.say("payday", dice="3 3"), "Split 3 ways")
    payday = await table.entries()
    if was_away:
        await table.tap("Me", "Away", by=table.stranger)
    await table.do("debtcheck", dice="16")
    assert ("**Stranger takes 2,000cr off.**" in await table.do("undo", entry=payday)) == was_away


@pytest.fixture
def through_a_worker(monkeypatch):
    monkeypatch.setattr("bot.service.use_cases.take_back.SHORT", 0)


@pytest.mark.usefixtures("through_a_worker")
async def test_a_long_take_back_is_worked_out_by_a_worker_whose_refusal_is_passed_on(table):
    await table.aboard(debt=9)
    job, payday = await entry(table, "job add", title="Tow", worth=1), await entry(table, "payday", dice="3 3")
    await table.do("job pay", job="Tow", dice="1 1")
    await table.refused("undo", f"because #{payday + 1} (Job done) depends on it", entry=job)
    assert "**Ada and Brann each take 3,000cr off.**" in await table.do("undo", entry=payday)


@pytest.mark.usefixtures("through_a_worker")
@pytest.mark.parametrize(("interruptions", "debt"), [(1, 8), (3, 4)])
async def test_a_change_made_while_the_worker_is_busy_is_never_lost(table, monkeypatch, interruptions, debt):
    await table.open(debt=9)
    mistake = await entry(table, "debt reduce", amount=2)
    await table.do("payday")
    worker, left = table.services.workers.reports, [None] * interruptions
    run = worker.run

    async def run_and_interrupt(task, url, record, number):
        planned = await run(task, url, record, number)
        if left:
            left.pop()
            ctx = replace(context(table.services, table.guild.id), crew_id=record.id)
            await play.act(ctx, ReduceDebt(amount=1))
        return planned

    monkeypatch.setattr(worker, "run", run_and_interrupt)
    assert ("kept changing" in await table.say("undo", entry=mistake)) == (interruptions == 3)
    assert (await table.crew())["debt"] == debt
