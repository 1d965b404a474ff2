"""Results, cards and forms, drawn straight from a crew with no database."""

from bot.records import Logged
from bot.rules.engine.game import Actor
from bot.rules.engine.naming import ById
from bot.service.access import Level
from bot.service.unit_of_work import Receipt
from bot.service.use_cases.card_data import CardData
from bot.views import results
from bot.views.buttons import cards
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.message import Button, Menu
from bot.views.words.changes import changed
from bot.views.words.events import story
from bot.views.words.titles import headline
from tests.helpers.rules import PLAYER, as_entry, as_record, crew, do, seated
from tests.helpers.without_discord import Said

THE_THING = ById(id="abc")


def menus(said):
    return [len(control.options) for control in said.reply.controls if isinstance(control, Menu)]


def card_data_with(**fields):
    """What the Warden's cards are drawn from, for a crew with those fields."""
    record = as_record(crew(**fields))
    return CardData(record, Level.WARDEN, Actor(warden=True), record.seating, [], "key")


def drawn_card(name, detail="", **fields):
    return Said(cards.card(name, card_data_with(**fields), ButtonArgs(detail=detail)))


def filled(subject="", detail="", **answers):
    return Inputs(ButtonArgs(subject, detail), {name: [answer] for name, answer in answers.items()})


def card_data(books, seating=None, by=PLAYER):
    record = as_record(books)
    return CardData(record, Level.WARDEN, by, seating or seated(), [], "key")


def ids(reply):
    return {control.label: control.custom_id for control in reply.controls if isinstance(control, Button)}


def shown(books, entry, page=1, **more):
    return Said(results.result(Receipt(as_record(books, **more), Logged(7, entry)), page))


def result(before, action, *faces, **more):
    outcome = do(before, action, *faces)
    return shown(outcome.crew, as_entry(outcome), **more)


def told(before, action, *faces):
    """The headline, and then each line but the letters, which are in italics."""
    entry = as_entry(do(before, action, *faces))
    lines = "\n".join([*story(entry, {}), *changed(entry)]).splitlines()
    return [headline(entry), *(line for line in lines if not is_a_letter(line))]


def is_a_letter(line):
    return line.startswith("*") and not line.startswith("**")
