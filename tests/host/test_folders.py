import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.host.daily_backups import DailyBackups
from bot.settings import load_settings
from tests.helpers.backups import made
from tests.helpers.files import query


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
