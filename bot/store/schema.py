"""The tables. What is looked up or constrained has a column; the rest of a crew is one document."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

crews = Table(
    "crews",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text),  # none while it is hidden, which frees its name
    Column("channel_id", BigInteger, nullable=False),
    Column("role_id", BigInteger),
    Column("retired", Boolean, nullable=False),
    Column("debt", Integer, nullable=False),
    Column("outlaw", Integer, nullable=False),
    Column("revision", Integer, nullable=False),  # the number of its newest ledger entry
    Column("undo_at", Integer),  # the tops of the undo and redo stacks, which are threaded through the ledger
    Column("redo_at", Integer),
    Column("debt_checked_at", Double),
    Column("outlaw_checked_at", Double),
    Column("played_by", Text, nullable=False),  # JSON: character id to person id
    Column("document", Text, nullable=False),
    Column("parent_id", BigInteger),  # if its home is a public thread, that thread's channel
    Column("letters", Text, nullable=False, server_default="{}"),  # JSON: which letter each row last sent
    Column("imported_entries", Integer, nullable=False, server_default="0"),
    Column("imported_bytes", BigInteger, nullable=False, server_default="0"),
    Column("players", Text, nullable=False, server_default="{}"),  # JSON: person id to `away` and `share`
    Column("played_at", Double),
    Column("hidden", Boolean, nullable=False, server_default=false()),  # during an import or a deletion
    CheckConstraint("debt BETWEEN 0 AND 20", name="debt"),
    CheckConstraint("outlaw BETWEEN 0 AND 20", name="outlaw"),
    UniqueConstraint("guild_id", "name_key"),
    Index(None, "guild_id", "channel_id"),
)

# Where a crew plays besides its home.
channels = Table(
    "channels",
    metadata,
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False, index=True),
)

# Apart from a request waiting in `offers`, the only place that holds a Discord user's id or name.
people = Table(
    "people",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    UniqueConstraint("guild_id", "user_id"),
)

# Who was added to each crew. Someone who plays only by the crew's role has no row here.
members = Table(
    "members",
    metadata,
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
    Column("person_id", Text, ForeignKey("people.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("warden", Boolean, nullable=False),
)

# The primary key is also the lock: of two writers that read the same revision, one fails and starts again.
ledger = Table(
    "ledger",
    metadata,
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("interaction_id", BigInteger, unique=True),
    Column("person_id", Text),  # no foreign key: an entry outlives the erasure of its author
    Column("document", Text, nullable=False),
    Column("origin", Integer),  # the action that stepping back over this entry undoes or redoes
    Column("below", Integer),  # the next entry down the same stack
    Column("before", Text),  # the crew as it was
    Column("undone", Boolean, nullable=False, server_default=false()),
    Column("idempotency_key", Text),  # the question or card that it answers, which can then not act again
    Column("ends_a_job", Boolean, nullable=False, server_default=false()),  # so that the latest is found at once
    Index("ix_ledger_jobs", "crew_id", "number", sqlite_where=text("ends_a_job"), postgresql_where=text("ends_a_job")),
    Index(
        None,
        "idempotency_key",
        unique=True,
        sqlite_where=text("idempotency_key IS NOT NULL"),
        postgresql_where=text("idempotency_key IS NOT NULL"),
    ),
)

# What only a Warden is told about a job. A row outlasts its job, which an undo may bring back.
catches = Table(
    "catches",
    metadata,
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
    Column("job_id", Text, primary_key=True),
    Column("named_in", Integer, primary_key=True, autoincrement=False),  # the entry that named the job, or 0
    Column("text", Text, nullable=False),  # empty for no catch
)

# Requests that wait for a tap. One with no `person_id` is a public button.
offers = Table(
    "offers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("person_id", Text, ForeignKey("people.id", ondelete="CASCADE"), index=True),
    Column("revision", Integer, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("document", Text, nullable=False),
    Column("idempotency_key", Text, index=True),
)

# Public messages whose buttons must go once they are answered.
messages = Table(
    "messages",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("console", Boolean, nullable=False),
    Column("controls", Text, nullable=False),  # JSON
)

# Each crew's pinned console.
boards = Table(
    "boards",
    metadata,
    Column("crew_id", Text, ForeignKey("crews.id", ondelete="CASCADE"), primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("revision", Integer, nullable=False),  # the revision of the crew that it shows
)

# Boards that were replaced, or whose crew was deleted, until Discord lets the bot take them down.
old_boards = Table(
    "old_boards",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
)

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("warden_role_id", BigInteger),
    Column("application_id", BigInteger),  # the Discord application that was last seen in the server
    Column("commands_only", Boolean, nullable=False, server_default=false()),  # in use without the bot's user
    Column("absent_days", Integer, nullable=False, server_default="0"),
    Column("counted_day", Integer),  # the last day that was counted, and none while the bot's user is in the server
)
