import pytest

from bot.records import CrewRecord, Home
from bot.rules.actions.creditor import EditCrew
from bot.rules.state.crew import Crew
from bot.service.private_channels import is_crews_channel
from bot.service.requests import Rearrange, Show
from tests.helpers.without_discord import typed_in

PLACES = {"home": 1, "further": 2, "other": 3}
CREW = CrewRecord("c", 0, Home(1), Crew(name="Hush"), channels=(2, 20))


class Known:
    def __init__(self, **readers):
        self.by_id = {PLACES[name]: who for name, who in readers.items()}

    def readers(self, home):
        return self.by_id.get(home.parent_id or home.channel_id, "unknown")


@pytest.mark.parametrize("home", ["everyone", "some", "unknown"])
@pytest.mark.parametrize("further", ["everyone", "some", "unknown"])
def test_a_further_channel_and_its_threads_count_only_when_known_to_be_no_more_open(home, further):
    channels = Known(home=home, further=further, other="everyone")

    def counts(channel):
        """The channel itself, a public thread under it, and a private one."""
        places = (Home(channel), None), (Home(9, channel), channel), (Home(9), channel)
        return {is_crews_channel(channels, CREW, *place) for place in places}

    assert counts(1) == {True} and counts(3) == {False}
    assert counts(2) == {home == "everyone" or further == "some"}
    assert is_crews_channel(channels, CREW, Home(20), 3), "a private thread that was itself added"
    assert is_crews_channel(channels, CREW, Home(20, 3), 3) == (home == "everyone"), "a public one"


async def test_a_private_crew_is_answered_privately_outside_its_home_wherever_that_is_by_then(books):
    await books.open()
    assert (await typed_in(books, 1, Show(page="log"))).home_elsewhere is None
    assert (await typed_in(books, 2, Show(page="log"))).home_elsewhere == Home(1)
    assert (await typed_in(books, 1, Rearrange(edit=EditCrew(), home=Home(2)))).home_elsewhere == Home(2)
