import pytest


@pytest.fixture
def empty_url(sqlite_url):
    """These are rules of the game, which do not differ between databases."""
    return sqlite_url
