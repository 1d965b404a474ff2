"""What goes wrong outside the game."""


class HostError(Exception):
    """A problem for whoever hosts the bot, shown as one line that names the cause and the fix, with no traceback."""


class Conflict(Exception):
    """Another writer got there first. Read again and start over."""


class Unavailable(Exception):
    """The database is locked, full or out of reach."""


class InDoubt(Unavailable):
    """The connection was lost during a commit, which may or may not have happened."""

    def __init__(self, *cause: str, may_still_finish: bool = True) -> None:
        super().__init__(*cause)
        self.may_still_finish = may_still_finish  # PostgreSQL finishes a commit without its client. SQLite cannot


class Damaged(Unavailable):
    """Part of the database cannot be read."""


class Unreadable(Damaged):
    """The database is sound, but a crew or log entry in it does not load."""


class BadToken(HostError):
    """The Discord token is missing, malformed or rejected, so it is worth asking the host for another."""
