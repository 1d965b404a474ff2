import pytest

from bot.views import server


@pytest.mark.parametrize(("names", "ending"), [("ABCDE", "**D** and **E**,"), ("ABCDEFG", "**E** and 2 more,")])
def test_the_only_warden_is_told_of_five_crews(names, ending):
    assert ending in server.only_warden(list(names)).text
