import json

import pytest

from bot.errors import Unreadable
from bot.store.documents import FORMAT, dump_crew, load_crew, load_entry, upgraded_entry
from tests.helpers.files import read


@pytest.mark.parametrize(("version", "is_marked"), [(2, True), (3, True), (4, False)])
def test_only_older_bills_that_were_paid_from_sheets_leave_the_purse_alone(version, is_marked):
    entry = upgraded_entry({"action": {"arguments": {"from_sheets": True}}}, version)
    assert ("purse_untouched" in entry["action"]["arguments"]) == is_marked


def test_a_crew_that_a_newer_release_stored_is_not_misread():
    stored = json.loads(dump_crew(read({"name": "A"}).crew))
    with pytest.raises(Unreadable):
        load_crew(json.dumps(stored | {"format": FORMAT + 1}))


@pytest.mark.parametrize(
    ("key", "arguments", "flag"),
    [
        ("pay_now", {"from_sheets": True}, "characters_untouched"),
        ("captured", {}, "leaves_stops_open"),
        ("edit_job", {"title": "A", "brief": "B"}, "may_drop_the_suggestion"),
    ],
)
@pytest.mark.parametrize("version", [4, 5])
def test_an_entry_of_format_4_is_marked_to_replay_as_it_was_meant(key, arguments, flag, version):
    document = json.dumps({"format": version, "log": [{"action": {"key": key, "arguments": arguments}}]})
    assert bool(load_entry(document).argument(flag)) == (version == 4)
