"""The backups that the bot makes by itself, and the folder that it keeps them in."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import HostError
from bot.host.daily_backups import DailyBackups
from tests.helpers.backups import NOW, made
from tests.helpers.files import query


def ages(backups):
    return [(NOW - copy.made_at).days for copy in backups.copies()]


@pytest.mark.parametrize(("hours", "is_due"), [(0, False), (23, False), (24, True), (-1, True)])
def test_a_backup_is_due_a_day_after_the_last_whatever_a_wrong_clock_has_made(backups, hours, is_due):
    made(backups, hours=hours)
    backups.make_if_due()
    assert len(backups.copies()) == 1 + is_due
    assert backups.copies()[0].made_at <= NOW


def test_the_first_backup_makes_its_folder_and_waits_for_a_crew(backups):
    query(backups.database, "UPDATE crews SET hidden = 1")
    backups.make_if_due()
    assert not backups.folder.exists()
    query(backups.database, "UPDATE crews SET hidden = 0")
    backups.make_if_due()
    (copy,) = backups.folder.iterdir()
    assert copy.name == "debtbot-20260301T120000Z.db"
    assert query(copy, "SELECT * FROM crews") == query(backups.database, "SELECT * FROM crews")


def test_seven_days_are_kept_and_then_the_first_of_four_weeks(backups):
    for days in range(1, 50):
        made(backups, days=days)
    (left_by_a_crash := backups.folder / ".debtbot-earlier.db.partial").touch()
    (the_hosts_own := backups.folder / "debtbot-mine.db").touch()
    backups.make_if_due()
    assert ages(backups) == [0, 1, 2, 3, 4, 5, 6, 13, 20, 27, 34]
    assert the_hosts_own.exists() and not left_by_a_crash.exists()


def test_the_eighth_day_is_not_kept_for_its_own_sake(backups):
    for days in range(1, 10):
        made(backups, days=days)
    backups.make_if_due()
    assert ages(backups) == [0, 1, 2, 3, 4, 5, 6, 9]


def test_a_backup_that_fails_costs_no_older_one(backups):
    for days in range(1, 10):
        made(backups, days=days)
    backups.database.write_text("A letter home, and no database." * 9, encoding="utf-8")
    with pytest.raises(HostError, match="it is damaged"):
        backups.make_if_due()
    assert len(backups.copies()) == 9


def test_an_empty_database_is_refused_only_with_signs_that_it_once_held_books(backups):
    copy = made(backups, days=1)
    backups.database.write_bytes(b"")
    with pytest.raises(HostError, match=r"there are backups of it.*move that folder away"):
        backups.need_no_sign_of_lost_books()
    (backups.folder / "debtbot-application.txt").write_text("8", encoding="utf-8")
    with pytest.raises(HostError, match="another Discord application"):
        replace(backups, application_id=7).need_no_sign_of_lost_books()
    copy.unlink()
    backups.need_no_sign_of_lost_books()
    backups.database.with_name("debtbot.incoming-earlier.db").touch()
    with pytest.raises(HostError, match=r"a restore was cut off.*delete .*incoming-earlier"):
        backups.need_no_sign_of_lost_books()


@pytest.mark.parametrize("make_copies", [True, False])
async def test_the_watch_looks_every_minute_and_after_a_failure_every_hour(backups, monkeypatch, caplog, make_copies):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 2:
            raise asyncio.CancelledError
        backups.database.unlink()

    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr(asyncio, "sleep", sleep)
        await backups.keep_watch(make_copies=make_copies)
    assert (pauses, len(backups.copies())) == ([60, 3600], make_copies)
    assert "has gone, and changes are being lost" in caplog.text


@pytest.mark.parametrize(("seconds_short", "is_kept"), [(1, True), (0, False)])
def test_the_copy_from_an_upgrade_goes_at_six_weeks(backups, seconds_short, is_kept):
    kept_at = NOW - timedelta(weeks=6, seconds=-seconds_short)
    copy = backups.database.with_name(f"debtbot.schema-0008-{kept_at:%Y%m%dT%H%M%S.%f}.db")
    copy.touch()
    for days in range(1, 42):
        made(backups, days=days)
    backups.make_if_due()
    assert copy.exists() == is_kept


@pytest.mark.parametrize(("age", "days_run", "is_kept"), [(41, 41, True), (43, 43, False), (400, 10, True)])
def test_the_copy_from_an_upgrade_goes_after_six_weeks_of_running(tmp_path, age, days_run, is_kept):
    now, backups = datetime.now(UTC), DailyBackups(tmp_path / "debtbot.db", tmp_path / "backups")
    with closing(sqlite3.connect(backups.database)) as connection:
        connection.executescript("CREATE TABLE crews (hidden); INSERT INTO crews VALUES (0)")
    backups.folder.mkdir()
    for day in range(1, days_run):
        (backups.folder / f"debtbot-{now - timedelta(days=day, hours=1):%Y%m%dT%H%M%SZ}.db").touch()
    stamp = f"{now - timedelta(days=age):%Y%m%dT%H%M%S.%f}"
    upgrade, *others = [
        tmp_path / f"debtbot.{label}.db"
        for label in (f"schema-0007-{stamp}", f"before-restore-{stamp}", "schema-0007-mine")
    ]
    for copy in (upgrade, *others):
        copy.touch()
    backups.make_if_due()
    assert upgrade.exists() == is_kept and all(copy.exists() for copy in others)
