from dataclasses import replace

import pytest

from bot import dispatch
from bot.records import Home
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import AddCharacter
from bot.rules.refusal import Refusal
from bot.service import questions
from bot.service.requests import PlayHere, Register, Show, packed
from tests.helpers.steps import CRIME
from tests.helpers.without_discord import SAM, Everywhere, asked_in, typed_in


@pytest.mark.parametrize(("crews", "advice"), [(22, ""), (24, "The `crew` option finds the other 2.")])
async def test_which_crew_offers_what_fits_and_counts_the_rest(books, crews, advice):
    for number in range(crews):
        await books.do(Register(name=f"Crew {number:02}"))
    with pytest.raises(questions.StoredQuestion) as question:
        await books.show("log")
    assert (len(question.value.offers), question.value.advice) == (22, advice)


async def test_an_admin_elsewhere_is_offered_their_own_crews_and_told_of_the_others(books):
    await books.open()
    await books.do(Register(name="Gannet", warden=SAM))
    with pytest.raises(questions.StoredQuestion, match="finds the other 1") as question:
        await dispatch.answer(None, replace(books.ctx(), here=Home(2)), AddOutlaw(amount=1))
    assert [offer.label for offer in question.value.offers] == ["Tin Widow"]


async def test_play_here_too_in_a_channel_that_is_the_crews_by_now_just_goes_on(books):
    await books.open()
    waiting = PlayHere(then=packed(AddOutlaw(amount=1)), among=((await books.record()).id,), chosen=True)
    assert "Outlaw rose by 1" in await books.do(waiting) and (await books.record()).channels == ()


async def test_only_a_warden_is_told_to_let_the_bot_see_a_channel_and_only_if_it_cannot(books):
    await books.open(SAM)
    unseen = await asked_in(books, 2, CRIME)
    assert unseen.cause == "No crew plays in this channel. Which one is this for?"
    assert unseen.advice == "To make this one of a crew's channels, first give me View Channel here."
    assert (await asked_in(books, 2, CRIME, channels=Everywhere("some", public=[2]))).advice == ""
    assert (await asked_in(books, 2, AddCharacter(name="Ada"), by=SAM)).advice == ""


async def test_a_crew_plays_in_ten_channels_and_no_more(books):
    await books.open()
    crew_id = (await books.record()).id
    here_too = PlayHere(then=packed(Show(page="house_rules")), among=(crew_id,), chosen=True)
    for channel_id in range(2, 11):
        await typed_in(books, channel_id, here_too, crew_id=crew_id, channels=Everywhere("some"))
    with pytest.raises(Refusal, match="at most 10 channels"):
        await typed_in(books, 11, here_too, crew_id=crew_id, channels=Everywhere("some"))
