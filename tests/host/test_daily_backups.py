"""The backups that the bot makes by itself, and the folder that it keeps them in."""

import asyncio
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.host import daily_backups
from bot.host.daily_backups import DailyBackups
from bot.settings import load_settings
from tests.helpers.files import query

NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)  # a Sunday, which ends its week


@pytest.fixture
def backups(database, monkeypatch):
    class Frozen(datetime):
        @classmethod
        def now(cls, tz=None):
            return NOW

    monkeypatch.setattr(daily_backups, "datetime", Frozen)
    return DailyBackups.of(database, load_settings())


def made(backups, **age):
    backups.folder.mkdir(exist_ok=True)
    path = backups.folder / f"debtbot-{NOW - timedelta(**age):%Y%m%dT%H%M%SZ}.db"
    path.touch()
    return path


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
    backups.database.write_text("A letter home, and no database." * 9)
    with pytest.raises(HostError, match="it is damaged"):
        backups.make_if_due()
    assert len(backups.copies()) == 9


def test_a_folder_that_the_host_chose_is_marked_and_then_refused_to_another_bot(database, monkeypatch):
    monkeypatch.setenv("BACKUP_DIR", "disk")
    ours = replace(DailyBackups.of(database, load_settings()), application_id=7)
    with pytest.raises(HostError, match="BACKUP_DIR leads to the folder"):
        ours.make_if_due()
    ours.folder.mkdir()
    ours.make_if_due()
    ours.claim_folder()
    with pytest.raises(HostError, match=r"another Discord application.*write 8 in"):
        replace(ours, application_id=8).make_if_due()
    assert Path("disk/debtbot-application.txt").read_text(encoding="utf-8") == "7\n"


def test_the_usual_folder_is_taken_for_ones_own_until_some_bot_marks_it(backups):
    replace(backups, application_id=7).claim_folder()
    assert not backups.may_be_shared and not backups.folder.exists()
    backups.folder.mkdir()
    backups.claim_folder()
    assert not DailyBackups.of(backups.database, load_settings()).may_be_shared
    replace(backups, application_id=7).claim_folder()
    assert DailyBackups.of(backups.database, load_settings()).may_be_shared


@pytest.mark.parametrize(("seen_in_it", "is_ours"), [("7", True), ("8", False), ("NULL", True), (None, True)])
def test_an_unmarked_folder_is_judged_by_its_newest_backup(backups, seen_in_it, is_ours):
    made(backups, days=9)
    newest = made(backups, days=1)
    if seen_in_it:
        shutil.copy(backups.database, newest)
        query(newest, f"INSERT INTO servers (guild_id, application_id) VALUES (1, {seen_in_it})")
    ours = replace(backups, application_id=7)
    if is_ours:
        ours.claim_folder()
    else:
        with pytest.raises(HostError, match="another Discord application"):
            ours.claim_folder()
    assert (backups.folder / "debtbot-application.txt").exists() == is_ours


def test_a_path_whose_backslashes_became_escapes_is_explained(backups):
    for folder, is_explained in ((Path("D:\tables"), True), (Path("tables"), False)):
        with pytest.raises(HostError) as raised:
            replace(backups, folder=folder).claim_folder()
        assert ("single quotes" in str(raised.value)) == is_explained


def test_an_empty_database_is_refused_only_with_signs_that_it_once_held_books(backups):
    copy = made(backups, days=1)
    backups.database.write_bytes(b"")
    with pytest.raises(HostError, match=r"there are backups of it.*move that folder away"):
        backups.need_no_sign_of_lost_books()
    (backups.folder / "debtbot-application.txt").write_text("8")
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
