"""Playing some steps and then rewinding one, by the rules alone or through the service."""

from bot.rules.rewind.take_back import Log, take_back
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.seating import Seating
from bot.views.words.events import story
from tests.helpers.rules import character, crew, do

START = crew(debt=17, outlaw=16, characters=[character("A", stress=9, credits=900), character("B")])
PUTS_BACK = "Everyone puts the credits they lost back on their sheet."


def played(before, action, *faces):
    game = do(before, action, *faces)
    return game.crew, Entry(action=game.action.logged(), dice=faces, sides=game.dice.sides, events=game.events)


def without(number, start, entries):
    return take_back(number, Log(start, entries), Seating()).without_it


def take_back_the_first(*steps, start=START):
    """Each step is an action, or an action with its dice."""
    return without(1, start, log_of(start, *steps)).crew


def log_of(state, *steps):
    log = {}
    for number, step in enumerate(steps, 1):
        state, log[number] = played(state, *(step if isinstance(step, tuple) else [step]))
    return log


async def taken_back(books, earlier, mistake, later):
    """Ada and Brann start with 500cr and 8 Stress each. The first of the steps is entry #4."""
    await books.aboard(debt=17, credits=500, stress=8)
    await books.play(*earlier, mistake)
    number = await books.last()
    await books.play(*later)
    return await books.take_back(number)


def lines_of_a_take_back(*sheets):
    rewound = ev.Rewound(direction="take_back", number=1, sheets=sheets, off_roster="everyone")
    return [line.replace("**", "") for line in story(Entry(events=[rewound]), {"lee": "Lee"})]


def paid_on_paper(amount):
    return ev.Billed(amount=amount, from_sheets=True)


async def back_and_again(books):
    return (await books.undo()).orders, (await books.redo()).orders


def reversed_by(rewound):
    """The entry whose effect on the sheet a rewind's orders speak of."""
    is_the_take_back_again = rewound.direction == "redo" and rewound.had_taken_back
    return rewound.had_taken_back if is_the_take_back_again else rewound.number
