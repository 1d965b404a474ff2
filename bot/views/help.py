"""`/help`."""

from typing import NamedTuple

from bot.rules.state.crew import Crew
from bot.service.access import CrewAccess, Level
from bot.service.registrars import Registrars
from bot.views import registration
from bot.views.markup import plain, some_of
from bot.views.message import Button, Reply, Style, in_rows
from bot.views.rules_pages import topic_menu
from bot.views.rules_search import crew_or_stock
from bot.views.verbs import Verb, custom_id
from bot.views.words.rulebook import CREDIT

_INTRO = (
    "**Debt** is what your crew owes, and **Outlaw** is how hard it is hunted, each from 0 to 20. "
    "A check is one d20: roll above the score, or that die picks your misfortune.\n"
    "**The whole game is played from the console:** `/crew status`"
)
_FOR_WARDENS = "As the Warden: `/crew board` pins the console, and `/debt add`, `/job pay` and `/undo` can be typed."
_NO_BOOKS = (
    "**`/debtcheck` and `/outlawcheck` roll here, against a score that you give.** A check is one d20: roll above the "
    "score, or that die picks your misfortune. Nothing is stored, so write the result on your sheets.\n\n"
    "To keep a crew's books I need a server that has added me. A server of your own is free, and takes a minute: "
    "press **+** in Discord's list of servers. Whoever hosts me has the link that adds me to it."
)
_PRACTICE = Button("Try a practice roll", custom_id(Verb.PRACTICE), Style.PRIMARY)


class Fitting(NamedTuple):
    """The crews that the reader might mean."""

    names: list[str]
    may_play: bool = True  # in at least one of them


def help_page(access: CrewAccess | None, fitting: Fitting, registrars: Registrars, *, has_crews: bool) -> Reply:
    """`/help`. `fitting` matters only if there is no `access` to one crew."""
    may_register = registrars.include_the_caller
    first_step = _first_step(access, fitting, registrars, has_crews=has_crews)
    lines = [_INTRO, "", first_step, "", f"If you would rather type: {_common_commands(crew_or_stock(access))}"]
    if may_register or (access and access.level is Level.WARDEN):
        lines.append(_FOR_WARDENS)
    if registrars.role_id and not may_register and (access or fitting.names):
        lines.append(f"To start another crew, ask {registrars.in_words}.")
    lines.append(f"-# {CREDIT}")

    # The likelier next step comes first, and only that button is highlighted.
    if not may_register:
        buttons = [_PRACTICE]
    elif access or fitting.names:
        buttons = [_PRACTICE, registration.BUTTON._replace(style=Style.PLAIN)]
    else:
        buttons = [registration.BUTTON, _PRACTICE._replace(style=Style.PLAIN)]
    show = Button("Show the table", custom_id(Verb.SHOW_HELP))
    return Reply("\n".join(lines), rows=in_rows([*buttons, show, topic_menu(access)]), private=True)


def help_for_the_table(by: str) -> Reply:
    """The public copy of `/help`, which says nothing of any one reader or crew."""
    lines = [_INTRO, "`/help` gives your own first step, and `/rules` has every rule.", f"-# {CREDIT}"]
    lines.append(f"-# Shown by {plain(by)}")
    return Reply("\n".join(lines), rows=[[_PRACTICE]])


def help_with_no_books() -> Reply:
    """`/help` where the bot can keep no books, because it has not been added to the server."""
    return Reply(f"{_NO_BOOKS}\n-# {CREDIT}", rows=in_rows([_PRACTICE, topic_menu(None)]), private=True)


def _common_commands(crew: Crew) -> str:
    commands = ["debtcheck", "outlawcheck", "shoreleave start"]
    if crew.house_rules.borrowing:
        commands.append("debt borrow")
    commands += ["log", "odds"]
    return " ".join(f"`/{command}`" for command in commands)


def _first_step(access: CrewAccess | None, fitting: Fitting, registrars: Registrars, *, has_crews: bool) -> str:
    """What this reader should do next."""
    if access is None and fitting.names:
        names = some_of([plain(name) for name in fitting.names], 5)
        if not fitting.may_play:
            return f"{names} play here. To join one, ask its Warden to let you in with **Add players**."
        return f"More than one crew fits: {names}. For your first roll, open your console and press **Debt Check**."
    if access is None:
        ask = f"ask {registrars.in_words} to type `/help`"
        start = "press **Register a crew**" if registrars.include_the_caller else ask
        find = "`/crew list` shows where each crew plays. " if has_crews else ""
        return f"{find}To start a crew, {start} in your table's channel."
    name = plain(access.record.crew.name)
    if access.record.retired:
        return f"{name} is retired. Its Warden can bring it back with `/crew restore`."
    if access.level is Level.ANYONE:
        return f"To play in {name}, ask its Warden to let you in with **Add players**."
    check = "Outlaw Check" if access.record.crew.are_outlaws else "Debt Check"
    return f"For your first roll in {name}, open the console and press **{check}**."
