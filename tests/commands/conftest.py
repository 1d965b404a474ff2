import pytest


@pytest.fixture
def lobby(table):
    return table.guild.create_text_channel("lobby")
