"""A crew played through the service and the views. With no Discord, a request costs a tenth of a command."""

import asyncio
import json
import re
from dataclasses import replace

import pytest
from sqlalchemy import update

from bot import dispatch
from bot.records import Home
from bot.rules.actions.attendance import TakeAttendance, attendees, checksum
from bot.rules.actions.roster import AddCharacter
from bot.rules.refusal import Refusal
from bot.service import questions
from bot.service.catalog import unpacked
from bot.service.context import DiscordUser, Services
from bot.service.log_reader import locate, opened
from bot.service.permissions import read_access
from bot.service.questions import StoredQuestion
from bot.service.requests import AddPlayers, AssignCharacter, Import, Redo, Register, Show, TakeBack, Undo
from bot.service.transfer.imports import import_crew
from bot.service.use_cases import recaps, reports
from bot.service.use_cases.card_data import card_data, for_the_wardens_card
from bot.store import schema
from bot.store.database import Write
from bot.views import results
from bot.views.buttons import cards
from bot.views.buttons.catalog import BUTTONS
from bot.views.buttons.inputs import ButtonArgs
from bot.views.message import Button
from bot.views.recap import recap
from tests.helpers.service import ADMIN, context
from tests.helpers.table import Clock, Loaded

WARDEN = ADMIN
SAM, KIM, LEE = (DiscordUser(user_id=user_id, name=name) for user_id, name in enumerate(("Sam", "Kim", "Lee"), 2))


class Said:
    """A reply as it is read."""

    def __init__(self, reply):
        self.reply, embed = reply, reply.embed
        self.body = embed.text if embed else "\n".join(part for part in reply.layout if isinstance(part, str))
        sections = [text for section in embed.sections for text in section] if embed else []
        self.text = "\n".join(filter(None, [reply.text, self.body, *sections]))
        self.lines = self.body.splitlines()
        self.orders = re.findall(r"\*\*(.+?)\*\*", self.body)
        buttons = [control for control in reply.controls if isinstance(control, Button)]
        self.labels = [button.label for button in buttons if not button.disabled]
        self.disabled = [button.label for button in buttons if button.disabled]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return repr(self.text)


class Books:
    def __init__(self, db):
        self.services = Services(db, Loaded(), Clock())
        self.guild = 1

    def ctx(self, by=WARDEN, **more):
        return replace(context(self.services, self.guild, **more), user=by)

    async def record(self):
        return (await read_access(self.ctx())).record

    async def crew(self):
        return (await self.record()).crew

    async def last(self):
        """The number of the newest entry."""
        return (await self.record()).revision

    async def open(self, *players, **standing):
        await self.do(Register(name="Tin Widow", **standing))
        if players:
            await self.do(AddPlayers(users=players))

    async def aboard(self, credits=0, stress=None, **standing):
        """Sam plays Ada, and Kim plays Brann."""
        await self.open(**standing)
        for name, player in (("Ada", SAM), ("Brann", KIM)):
            sheet = AddCharacter(name=name, credits=credits, stress=stress)
            await self.do(AssignCharacter(sheet=sheet, player=player))

    async def bring_in(self, log=(), **crew):
        """Imports a file that was written by hand."""
        file = json.dumps({"crew": {"name": "Tin Widow"} | crew, "log": list(log)}).encode()
        await self.bring_in_file(file)

    async def bring_in_file(self, file):
        async def download():
            return file

        async def on_this_thread(task, *arguments):
            return task(*arguments)

        self.services.workers.files.run = on_this_thread
        await import_crew(self.ctx(), Import(), len(file), download)

    async def overwrite(self, number, document):
        """Stores that in place of an entry, as an older release would have written it."""
        statement = update(schema.ledger).filter_by(number=number).values(document=json.dumps(document))
        await self.services.db.commit(Write(statement))

    async def read_log(self, reader):
        """Gives `reader` the crew and its whole log, as a worker does."""
        record = await self.record()

        def read():
            with opened(locate(self.services, record.id, record.revision)) as log:
                return reader(record.crew, log)

        return await asyncio.to_thread(read)

    async def do(self, request, *faces, by=WARDEN, **more):
        self.services.chance.faces = list(faces)
        return Said((await dispatch.answer(None, self.ctx(by, **more), request)).reply)

    async def entry(self, request, *faces, **more):
        """Makes the request, and returns the number of its entry."""
        await self.do(request, *faces, **more)
        return await self.last()

    async def play(self, *steps):
        """Each step is a request, or a request with its dice. Returns the last reply."""
        said = None
        for step in steps:
            said = await self.do(*(step if isinstance(step, tuple) else [step]))
        return said

    async def refused(self, request, *faces, **more):
        """The refusal's words."""
        with pytest.raises(Refusal) as refusal:
            await self.do(request, *faces, **more)
        return str(refusal.value)

    async def answer(self, request, label, *faces, by=WARDEN):
        """Makes a request that is met with a question, and presses that answer."""
        with pytest.raises(questions.StoredQuestion) as question:
            await self.do(request, by=by)
        (offer,) = (offer for offer in question.value.offers if offer.label == label)
        self.services.chance.faces = list(faces)
        ctx, offer = await questions.resume(self.ctx(by), offer.id)
        return Said((await dispatch.answer(None, ctx, unpacked(offer.request))).reply)

    async def whos_here(self, *names):
        data = await self.card_data()
        return await self.do(TakeAttendance(here=names, listed=checksum(attendees(data.record.crew, data.seating))))

    async def undo(self):
        return await self.do(Undo())

    async def redo(self):
        return await self.do(Redo())

    async def take_back(self, number, **more):
        return await self.do(TakeBack(entry=number), **more)

    async def show(self, page):
        return await self.do(Show(page=page))

    async def opened(self, number, *, warden=True):
        """That entry, opened from the log."""
        receipt = await reports.entry(self.ctx(), await self.record(), number)
        return Said(results.from_the_log(receipt, 1, warden=warden))

    async def recap(self, page=1, last=None):
        found = await recaps.recap(self.ctx(), await self.record(), last)
        return Said(recap(found, page, latest=last is None, may_show=True))

    async def story(self):
        """The recap's lines, without what is still open."""
        said = await self.recap(last=await self.last())
        return [line.removeprefix("- ") for line in said.lines if line.startswith("- ")]

    async def card_data(self, by=WARDEN):
        ctx = self.ctx(by)
        return await card_data(ctx, await read_access(ctx))

    async def card(self, name, by=WARDEN, subject=""):
        data = await self.card_data(by)
        if name == "warden":
            data = await for_the_wardens_card(self.ctx(by), data)
        return Said(cards.card(name, data, ButtonArgs(subject)))

    async def form(self, verb, thing=None, by=WARDEN):
        """The fields of the form that a button opens, by name."""
        form = BUTTONS[verb].form(await self.card_data(by), thing)
        return {field.name: field for field in form.fields}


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


def labels_offered(question):
    return [offer.label for offer in question.offers]


async def stands(books, offer):
    return await questions.still_stands(books.services, await books.record(), offer.id)


def people(count):
    return tuple(DiscordUser(user_id=100 + number, name=f"P{number:03}") for number in range(count))
