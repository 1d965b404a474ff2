import sys
from pathlib import Path

from bot.errors import HostError
from bot.host import serve
from tests.helpers.backups import daily


def test_the_first_run_makes_a_private_database_and_says_that_it_is_new(run, caplog):
    seen = run()
    assert (seen.crews, seen.makes_copies, seen.logging_started) == (0, True, True)
    assert "Made a new, empty database" in caplog.text and seen.services.workers.files.closed
    assert sys.platform == "win32" or Path("data/debtbot.db").stat().st_mode & 0o777 == 0o600


def test_a_later_run_uses_the_books_that_are_there(run, database, caplog):
    assert run().crews > 0 and f"Using the existing database at {database}" in caplog.text


def test_a_lost_database_is_not_made_anew(run):
    Path("data").mkdir()
    daily("data/backups", days=1)
    assert "is missing or empty" in run(status=1).said and not Path("data/debtbot.db").exists()


def test_the_backup_folder_is_checked_and_claimed_unless_backups_are_off(run, database, monkeypatch):
    mark = Path("disk/debtbot-application.txt")
    monkeypatch.setenv("BACKUP_DIR", "disk")
    with monkeypatch.context() as patch:
        patch.setenv("DISCORD_TOKEN", "wrong")  # the folder is checked before Discord is asked anything
        assert "BACKUP_DIR leads to the folder" in run(status=1).said
    monkeypatch.setenv("BACKUPS", "off")
    assert not run().makes_copies
    mark.parent.mkdir()
    run()
    assert not mark.exists()
    monkeypatch.delenv("BACKUPS")
    run()
    assert mark.read_text(encoding="utf-8") == "7\n"


def test_a_mistake_in_an_edited_deck_stops_the_start(run, monkeypatch):
    def misprinted():
        raise HostError("A deck has a mistake.")

    monkeypatch.setattr(serve, "all_suggestions", misprinted)
    assert run(status=1).said == "A deck has a mistake.\n" and not Path("data").exists()
