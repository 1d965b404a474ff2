"""People's names. A crew and its log hold only random ids, so that a name can be erased."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.records import CrewRecord
from bot.rules.state.crew import Crew
from bot.rules.state.seating import Seating
from bot.rules.text import name_key
from bot.store import people
from bot.store.database import Database


async def player_names(db: Database, record: CrewRecord, ids: Collection[str]) -> dict[str, str]:
    return apart_from_characters(await people.names(db, record.guild_id, ids), record.crew)


def apart_from_characters(names: Mapping[str, str], crew: Crew) -> dict[str, str]:
    """A player called Ada must not take an order that is meant for a character called Ada."""
    taken = {name_key(character.name) for character in crew.characters}
    return {person: f"{name} (player)" if name_key(name) in taken else name for person, name in names.items()}


async def named_seating(db: Database, record: CrewRecord) -> Seating:
    seating = record.seating
    return replace(seating, names=await player_names(db, record, seating.without_a_character(record.crew)))
