import pytest

from bot.service.access import CrewAccess, Level
from bot.service.permissions import read_access
from bot.service.registrars import Registrars
from bot.service.requests import Retire
from bot.views import help
from bot.views.message import Style
from tests.helpers.rules import as_record, crew
from tests.helpers.without_discord import SAM, Said


def access(level):
    return level and CrewAccess(as_record(crew()), None, level)


@pytest.mark.parametrize(
    ("level", "may_register", "for_wardens", "labels"),
    [
        (None, False, False, ["Try a practice roll", "Show the table"]),
        (None, True, True, ["Register a crew", "Try a practice roll", "Show the table"]),
        (Level.PLAYER, False, False, ["Try a practice roll", "Show the table"]),
        (Level.WARDEN, False, True, ["Try a practice roll", "Show the table"]),
        (Level.WARDEN, True, True, ["Try a practice roll", "Register a crew", "Show the table"]),
    ],
)
def test_help_fits_what_its_reader_may_do(level, may_register, for_wardens, labels):
    said = Said(help.help_page(access(level), help.Fitting([]), Registrars(None, may_register), has_crews=True))
    assert ("As the Warden" in said, said.labels) == (for_wardens, labels)
    assert "`/log` `/odds`" in said


@pytest.mark.parametrize("has_crews", [False, True])
def test_help_points_to_the_list_of_crews_only_if_there_are_any(has_crews):
    assert (
        "/crew list" in help.help_page(None, help.Fitting([]), Registrars(None, False), has_crews=has_crews).text
    ) == has_crews


def test_help_names_five_of_the_crews_that_fit():
    assert (
        "fits: A, B, C, D, E and 2 more."
        in help.help_page(None, help.Fitting([*"ABCDEFG"]), Registrars(None, False), has_crews=True).text
    )


async def test_help_for_a_retired_crew_says_how_to_bring_it_back(books):
    await books.open(SAM)
    await books.do(Retire())
    said = Said(
        help.help_page(await read_access(books.ctx(SAM)), help.Fitting([]), Registrars(None, False), has_crews=True)
    )
    assert "Tin Widow is retired" in said and "As the Warden" not in said


@pytest.mark.parametrize(
    ("fitting", "may_register", "buttons"),
    [
        ([], True, ["Register a crew", "Try a practice roll"]),
        (["A", "B"], True, ["Try a practice roll", "Register a crew"]),
        ([], False, ["Try a practice roll"]),
    ],
)
def test_help_puts_the_likelier_step_first_and_highlights_only_that(fitting, may_register, buttons):
    shown = help.help_page(None, help.Fitting(fitting), Registrars(None, may_register), has_crews=False).rows[0][:-1]
    assert [button.label for button in shown] == buttons
    assert [button.style for button in shown] == [Style.PRIMARY, Style.PLAIN][: len(buttons)]
