import sys
from pathlib import PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from bot.store import files
from bot.store.files import snapshot


def test_a_file_on_a_network_share_is_opened_by_a_uri_with_no_host():
    uri = urlsplit(files._as_uri(PureWindowsPath(r"\\nas\Zoë's #1\50%?.db")))
    assert (uri.netloc, unquote(uri.path), uri.query) == ("", r"\\nas\Zoë's #1\50%?.db", "")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no file modes")
def test_only_its_owner_can_read_a_backup(template, tmp_path):
    snapshot(template, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
