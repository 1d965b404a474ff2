"""Which crew a request reaches from where, and who may then read the answer."""

from dataclasses import replace

import pytest

from bot import dispatch
from bot.records import Home, PostedMessage
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import EditCrew
from bot.rules.refusal import Refusal
from bot.service.access import Level
from bot.service.permissions import latest_access, own_accesses
from bot.service.questions import StoredQuestion
from bot.service.requests import PlayHere, ReadRules, Rearrange, Register, Restore, Retire, Show, packed
from bot.service.use_cases import posted
from tests.helpers.without_discord import KIM, SAM, WARDEN

CRIME = AddOutlaw(amount=1)


class Everywhere:
    """A server in which the same goes for every channel, except the public ones."""

    def __init__(self, readers, public=()):
        self._readers = readers
        self._public = public

    def caller_sees(self, home):
        return home.channel_id in self._public

    def readers(self, home):
        return "everyone" if home.channel_id in self._public else self._readers


async def typed_in(books, channel_id, request, by=WARDEN, **more):
    """Makes the request in that channel, and returns its trail."""
    ctx = replace(books.ctx(by, **more), here=Home(channel_id))
    await dispatch.answer(None, ctx, request)
    return ctx.trail


async def asked_in(books, channel_id, request, **more):
    with pytest.raises(StoredQuestion) as question:
        await typed_in(books, channel_id, request, **more)
    return question.value


def labels(question):
    return [offer.label for offer in question.offers]


async def test_a_private_crew_is_answered_privately_outside_its_home_wherever_that_is_by_then(books):
    await books.open()
    assert (await typed_in(books, 1, Show(page="log"))).private_home is None
    assert (await typed_in(books, 2, Show(page="log"))).private_home == Home(1)
    assert (await typed_in(books, 1, Rearrange(edit=EditCrew(), home=Home(2)))).private_home == Home(2)


async def test_only_a_thread_that_its_channels_readers_cannot_read_is_private(books):
    assert not books.ctx().in_a_private_thread
    assert not replace(books.ctx(parent_id=1), here=Home(5, parent_id=1)).in_a_private_thread
    assert replace(books.ctx(parent_id=1), here=Home(5)).in_a_private_thread


async def test_a_thread_that_an_older_release_stored_alone_learns_its_channel_at_the_next_change(books):
    await books.open()
    await dispatch.answer(None, replace(books.ctx(parent_id=7), here=Home(1, parent_id=7)), CRIME)
    assert (await books.record()).home == Home(1, parent_id=7)


async def test_a_move_warns_only_when_it_makes_a_private_crew_public(books):
    await books.open()
    channels = Everywhere("some", public=[3, 4])
    lines = []
    for channel_id in (2, 3, 4):
        move = Rearrange(edit=EditCrew(), home=Home(channel_id))
        lines.append(len((await books.do(move, crew_name="Tin Widow", channels=channels)).lines))
    assert lines == [1, 2, 1]


async def test_after_a_move_no_message_in_the_old_channel_is_kept_current(books):
    await books.open()
    crew_id = (await books.record()).id
    for channel_id in (1, 2):
        await posted.remember_message(books.services, PostedMessage(crew_id, channel_id, 100 + channel_id, ()))
    await books.do(Rearrange(edit=EditCrew(), home=Home(2)))
    assert [message.channel_id for message in await posted.posted_messages(books.services, crew_id)] == [2]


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


async def test_a_retired_crew_is_offered_for_restoring_and_for_nothing_else(books):
    await books.open(KIM, warden=SAM)
    await books.do(Retire())
    await books.do(Register(name="Gannet", warden=SAM))
    assert labels(await asked_in(books, 2, CRIME, by=SAM)) == ["Gannet"]
    assert labels(await asked_in(books, 2, Restore(), by=SAM)) == ["Tin Widow"]
    with pytest.raises(Refusal, match="none elsewhere that you may do that for"):
        await typed_in(books, 2, Restore(), by=KIM)


async def test_a_retired_crew_keeps_its_name_and_can_only_be_read(books):
    await books.open()
    assert "already has a crew called **Tin Widow**" in await books.refused(Register(name="Tin Widow"))
    assert await books.refused(Restore()) == "**Tin Widow** is not retired, so there is nothing to restore."

    await books.do(Retire())
    assert "already has a retired crew called **Tin Widow**" in await books.refused(Register(name="Tin Widow"))
    assert "is retired and read-only" in await books.refused(CRIME)
    assert (await latest_access(books.ctx())).record.retired
    with pytest.raises(Refusal, match="is retired and read-only"):
        await latest_access(books.ctx(), Level.PLAYER)


async def test_an_onlooker_is_given_the_rules_of_the_crews_in_their_channel(books):
    async def searched():
        return [access.record.crew.name for access in await own_accesses(books.ctx(SAM), 10)]

    assert await searched() == []
    await books.open()
    assert await searched() == ["Tin Widow"]
    await books.do(Register(name="Gannet"))
    assert await searched() == ["Gannet", "Tin Widow"]
    question = await asked_in(books, 1, ReadRules(), by=SAM)
    assert (question.cause, labels(question)) == ("Which crew?", ["Gannet", "Tin Widow"])


async def test_a_request_with_no_server_or_during_a_restart_is_told_why_not(books):
    refusal = await books.refused(CRIME, can_keep_crews=False)
    assert refusal == "A crew's books need a server that has added the bot. `/help` says how."
    books.services.closed = True
    assert await books.refused(CRIME) == "The bot is restarting, so nothing was changed. Try again in a minute."
