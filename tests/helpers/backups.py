"""Daily backups of a given age, which are only their names."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)  # a Sunday, which ends its week


def made(backups, **age):
    backups.folder.mkdir(exist_ok=True)
    path = backups.folder / f"debtbot-{NOW - timedelta(**age):%Y%m%dT%H%M%SZ}.db"
    path.touch()
    return path


def daily(folder, **age):
    Path(folder).mkdir(exist_ok=True)
    path = Path(folder, f"debtbot-{datetime.now(UTC) - timedelta(**age):%Y%m%dT%H%M%SZ}.db").resolve()
    path.write_bytes(bytes(300_000))
    return path
