"""Three crews in two servers, to show which rows a statement reaches among others much like them."""

from bot.records import CrewRecord, Home
from bot.rules.state.crew import Crew

SERVERS = {"a": 1, "b": 1, "c": 2}  # by crew


def record(crew_id):
    return CrewRecord(crew_id, SERVERS[crew_id], Home(ord(crew_id)), Crew(name=crew_id), revision=1)
