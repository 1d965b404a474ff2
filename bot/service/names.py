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
    """Return the name to show for each of those person ids. Anyone who has been erased is left out."""
    names = await people.names(db, record.guild_id, ids)
    return apart_from_characters(names, record.crew)


def apart_from_characters(names: Mapping[str, str], crew: Crew) -> dict[str, str]:
    """Show a player called Ada as "Ada (player)" if a character is called Ada too, so that no order is mistaken."""
    taken = {name_key(character.name) for character in crew.characters}
    shown = dict(names)
    for person_id, name in names.items():
        if name_key(name) in taken:
            shown[person_id] = f"{name} (player)"
    return shown


async def named_seating(db: Database, record: CrewRecord) -> Seating:
    """Return the crew's seating, with the names of the players who have no character."""
    seating = record.seating
    names = await player_names(db, record, seating.without_a_character(record.crew))
    return replace(seating, names=names)
