"""What a waiting button keeps, when it lapses, and when a second check is held back."""

import pytest

from bot.rules.actions.checks import Check
from bot.rules.actions.contractors import DismissContractor, EditContractor, Hire
from bot.rules.actions.house import EditRow, SetHouseRules
from bot.rules.actions.income import Payday
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import AddFine
from bot.rules.engine.request import Guard
from bot.rules.refusal import Stale
from bot.service import questions
from bot.service.catalog import unpacked
from bot.service.guards import as_of_now, has_changed
from bot.service.requests import AddPlayers, Register, Show, Undo
from bot.service.use_cases import cooldown, play
from tests.helpers.without_discord import DAY, SAM

DEBT = Check(track="debt")
OUTLAW = Check(track="outlaw")
BY_POST = SetHouseRules(changes={"pings": True})


async def stands(books, offer):
    return await questions.still_stands(books.services, await books.record(), offer.id)


async def asked(books, request, **more):
    with pytest.raises(questions.StoredQuestion) as question:
        await books.do(request, **more)
    return question.value


async def secret_check(books, *faces):
    """Returns its Reveal button."""
    books.services.chance.faces = list(faces)
    return (await play.roll_in_secret(books.ctx(), DEBT)).reveal


def anxiety(text):
    return EditRow(table="debt", roll=3, name="Anxiety", text=text, effect="anxiety")


async def test_reveal_lapses_when_only_the_letter_of_its_row_is_rewritten(books):
    await books.open(debt=9)
    await books.do(anxiety("Pay."))
    reveal = await secret_check(books, 3)
    assert await stands(books, reveal)
    await books.do(anxiety("Pay now."))
    assert not await stands(books, reveal)


async def test_reveal_lapses_when_the_row_that_consolidation_led_to_is_edited(books):
    await books.open(debt=19)
    led_there = await secret_check(books, 18, 3)
    led_elsewhere = await secret_check(books, 18, 4)
    await books.do(anxiety("Pay."))
    assert (await stands(books, led_there), await stands(books, led_elsewhere)) == (False, True)


async def test_a_button_to_pay_wages_of_nothing_lapses_at_the_smallest_raise(books):
    await books.open()
    await books.do(Hire(name="Vic", salary=0, loyalty=40))
    (vic,) = (await books.crew()).contractors
    guard = as_of_now(await books.record(), Guard(on="wages", thing=vic.id))
    await books.do(EditContractor(target="Vic", salary=1))
    assert has_changed(await books.record(), guard)
    await books.do(DismissContractor(target="Vic", fate="left"))
    assert not has_changed(await books.record(), guard)


async def test_a_dismiss_button_that_is_already_posted_still_matches_its_fine(books):
    await books.open()
    await books.do(AddFine(amount=500))
    (fine,) = (await books.crew()).fines
    posted = Guard(on="amount", thing=fine.id, value="f4dbdf21")
    assert not has_changed(await books.record(), posted)


async def test_a_question_that_follows_from_a_button_is_answered_once_however_often_it_was_asked(books):
    await books.open(SAM)
    await books.do(AddCharacter(name="Ada"))
    first = await asked(books, Payday(), idempotency_key="card")
    second = await asked(books, Payday(), idempotency_key="card")
    assert not first.worth_retyping
    assert (await stands(books, first.offers[0]), await stands(books, second.offers[0])) == (False, True)

    ctx, offer = await questions.resume(books.ctx(), second.offers[0].id)
    await play.act(ctx, unpacked(offer.request))
    assert not await stands(books, second.offers[1])
    assert "was not done twice" in await books.refused(Payday(), idempotency_key="card")


async def test_a_question_on_the_way_keeps_the_dice_that_the_bot_has_already_rolled(books):
    await books.open(SAM)
    await books.do(AddCharacter(name="Ada"))
    question = await asked(books, Payday(), replayed=(3, 4))
    ctx, offer = await questions.resume(books.ctx(), question.offers[0].id)
    receipt = await play.act(ctx, unpacked(offer.request))
    assert receipt.logged.entry.dice == (3, 4)


async def test_a_question_whose_answer_only_read_the_books_is_closed_too(books):
    await books.open()
    await books.do(Register(name="Gannet"))
    chosen, other = (await asked(books, Show(page="log"))).offers
    await questions.close(*await questions.resume(books.ctx(), chosen.id))
    with pytest.raises(Stale, match="already been answered"):
        await questions.resume(books.ctx(), other.id)


async def test_undoing_a_check_lets_the_next_one_be_rolled_at_once(books):
    await books.open(SAM)
    await books.play((DEBT, 20), (DEBT, 20), Undo())
    assert "passed" in await books.do(DEBT, 20, by=SAM)


async def test_by_post_a_second_check_is_held_for_a_day_after_the_last_of_its_kind_that_stands(books):
    await books.open(SAM)
    await books.play(BY_POST, (DEBT, 20))
    rolled_at = books.services.clock.now
    books.services.clock.now += 60
    await books.play((OUTLAW, 20), (DEBT, 20), Undo())

    books.services.clock.now = rolled_at + DAY - 1
    assert f"last Debt Check was <t:{rolled_at}:R>" in await books.refused(DEBT, by=SAM)
    books.services.clock.now += 1
    assert "passed" in await books.do(DEBT, 20, by=SAM)


async def test_by_post_a_check_is_held_however_many_entries_have_followed_the_last(books, monkeypatch):
    monkeypatch.setattr(cooldown, "_ENTRIES_IN_A_DAY_BY_POST", 1)
    await books.open(SAM)
    await books.play((DEBT, 20), BY_POST)
    assert "so this one was not rolled" in await books.refused(DEBT, by=SAM)


async def test_by_post_an_imported_check_with_no_time_holds_nothing_back(books):
    check = {"type": "checked", "track": "debt", "score": 0, "faces": [3], "kept": 3}
    await books.bring_in([{"events": [check]}], house_rules={"pings": True})
    await books.do(AddPlayers(users=(SAM,)))
    assert "passed" in await books.do(DEBT, 20, by=SAM)
