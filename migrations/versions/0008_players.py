"""One list of a crew's players, which keeps being away apart from having a share."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_PLAYERS = {
    "undecided": {"away": False, "share": "undecided"},
    "here": {"away": False, "share": "yes"},
    "none": {"away": False, "share": "no"},
    "away": {"away": True, "share": "undecided"},  # the old value did not say whether they had a share
}
_CREWS = sa.text("SELECT id, guild_id, players, played_by FROM crews")
_PEOPLE = sa.text(
    "SELECT people.id, members.warden FROM people "
    "LEFT JOIN members ON members.person_id = people.id AND members.crew_id = :crew_id "
    "WHERE people.guild_id = :guild_id AND (members.warden IS NOT NULL OR people.id IN :mentioned) "
    "ORDER BY people.name, people.id"
).bindparams(sa.bindparam("mentioned", expanding=True, type_=sa.Text))
_SAVE = sa.text("UPDATE crews SET players = :players, played_by = :played_by WHERE id = :id")


def upgrade() -> None:
    op.alter_column("crews", "shares", new_column_name="players")
    op.execute("UPDATE boards SET revision = 0")  # so that each is redrawn, with the players who are away
    connection = op.get_bind()
    for crew_id, guild_id, shares_json, played_by_json in connection.execute(_CREWS).all():
        shares, played_by = json.loads(shares_json), json.loads(played_by_json)
        wanted = {"crew_id": crew_id, "guild_id": guild_id, "mentioned": [*shares, *played_by.values()]}
        people = connection.execute(_PEOPLE, wanted).all()  # anyone who has been erased is no longer among them
        players = {}
        for person, is_warden in people:
            was_added = is_warden is not None
            if not is_warden and (was_added or person in shares):
                players[person] = _PLAYERS[shares.get(person, "undecided")]
        known = {person for person, _ in people}
        claims = {character: person for character, person in played_by.items() if person in known}
        connection.execute(_SAVE, {"id": crew_id, "players": json.dumps(players), "played_by": json.dumps(claims)})
