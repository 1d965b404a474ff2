import pytest

from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import DropJob
from bot.rules.actions.roster import AddCharacter, EditCharacter
from bot.rules.refusal import Stale
from bot.service import questions
from bot.service.catalog import unpacked
from bot.service.requests import AssignCharacter, Register, Show
from bot.service.use_cases import play
from tests.helpers.steps import DEBT
from tests.helpers.table import DAY
from tests.helpers.without_discord import SAM, stands


async def asked(books, request, **more):
    with pytest.raises(questions.StoredQuestion) as question:
        await books.do(request, **more)
    return question.value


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


async def test_a_question_on_the_way_keeps_the_player_who_was_named(books):
    await books.open()
    await books.play(AddCharacter(name="Rene"), AddCharacter(name="Réne"))
    said = await books.answer(AssignCharacter(sheet=EditCharacter(target="Renè"), player=SAM), "Réne")
    assert "**Sam** plays Réne." in said


@pytest.mark.parametrize(("waited", "stands"), [(7 * DAY - 1, True), (7 * DAY, False)])
async def test_a_results_button_lasts_a_week(books, waited, stands):
    await books.open(debt=9)
    dropped = await books.play((DEBT, 8), DropJob())
    offer_id = dropped.reply.controls[0].custom_id.rpartition(":")[2]
    books.services.clock.now += waited
    assert await questions.still_stands(books.services, await books.record(), offer_id) == stands
