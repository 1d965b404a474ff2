import pytest

from tests.helpers.without_discord import Books


@pytest.fixture
def empty_url(sqlite_url, quickest):
    """Wording does not differ between databases."""
    return sqlite_url


@pytest.fixture
def b(db):
    return Books(db)
