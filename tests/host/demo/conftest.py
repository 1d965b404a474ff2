import pytest


@pytest.fixture
def portal():
    """The demo logs in to its own simulated Discord, so logging in is left as it is."""
