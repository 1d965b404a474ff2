"""Files that only just fit an import's limits, or that are wrong in a way that no export is."""

import json
import re

import pytest

from bot.errors import Unreadable
from bot.rules.refusal import Refusal
from bot.rules.state.model import to_data
from bot.service.transfer import crew_file, exports, json_stream
from bot.service.transfer.crew_file import entries_in
from bot.store import format1
from bot.store.documents import FORMAT, dump_crew, load_crew, load_entry, upgraded_entry
from bot.store.old_mentions import OldMentions
from tests.store.test_crew_file import read


def keys(count):
    return {f"key{number}": 0 for number in range(count)}


def with_arguments(arguments):
    return {"name": "A", "log": [{"action": {"key": "k", "arguments": arguments}}]}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"crew": "Tin Widow"}, '**crew** must be an object, like `{"crew": {"name"'),
        ({"crew": {"name": "A"}, "debt": 3}, "**debt** is not a field"),
        ({"name": "A", "log": [5]}, "**log[0]** must be an object"),
        ({"name": "A", "format": 0}, "**format** must be a whole number"),
        ({"name": "A", "format": "1"}, "**format** must be a whole number"),
        ({"name": "A", "format": FORMAT + 1}, "newer"),
        ({"name": "A", "matters": [{"kind": "replacements"}]}, "matters[0].gear"),
        ({"name": "A", "matters": [{"kind": "located", "gear": ["armor"]}]}, "matters[0].gear"),
        ({"name": "A", "matters": [{"kind": "headhunter"}]}, "matters[0].contractors"),
        ({"name": "A", "format": 1, "log": [{"title": []}]}, "**log[0].title**"),
        (b'{name: "A"}', "line 1, column 2: Expecting property name"),
        (b'{"name": "A",\n "debt" 1}', "line 2, column 9: Expecting ':'"),
        (b'{"name": "A', "Unterminated string"),
        (b'{"crew": {"name": "A", "name": "B"}}', "**name** is given twice"),
        ({"debt": 1} | keys(50), "**key49** is past the limit of 50 fields"),
        (with_arguments(keys(51)), "**key50** is past the limit of 50 fields"),
        (with_arguments({"list": [0] * 1001}), "1,001 items"),
    ],
)
def test_a_wrong_file_names_the_cause(content, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        with_arguments(keys(50)),
        with_arguments({"list": [0] * 1000}),
        {"name": "A", "log": [{}], "fines": [{"amount": 1}] * 200},
        {"name": "A", "log": [{}], "matters": [{"kind": "imprisonment"}] * 2, "conditions": [{"kind": "lockout"}] * 2},
    ],
)
def test_a_file_at_a_limit_is_read(content):
    assert read(content).entries == 1


@pytest.mark.parametrize(
    ("module", "limit", "fits"),
    [
        (crew_file, "MAX_FILE", 50),
        (crew_file, "MAX_UNPACKED", 50),
        (crew_file, "MAX_ENTRIES", 2),
        (json_stream, "MAX_VALUE", 18),
    ],
)
def test_each_limit_on_size_allows_its_own_figure(monkeypatch, module, limit, fits):
    content = b'{"name": "A", "log": [{"reason": "Idle"}, {}]}    '
    monkeypatch.setattr(module, limit, fits)
    assert read(content).entries == 2
    monkeypatch.setattr(module, limit, fits - 1)
    with pytest.raises(Refusal, match="past the limit"):
        read(content)


@pytest.mark.parametrize("indent", [None, 1])
def test_a_mistake_is_placed_rightly_however_often_the_buffer_has_been_filled(small_buffer, indent):
    text = json.dumps({"name": "A", "log": [*[{"reason": "Idle"}] * 30, "here"]}, indent=indent).replace('"here"', "?")
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(Refusal, match=f"line {expected.value.lineno}, column {expected.value.colno}:"):
        read(text.encode())


@pytest.mark.parametrize(
    ("limit", "value", "lengths"), [("_CHUNK_ENTRIES", 2, [2, 2, 1]), ("_CHUNK_BYTES", 200, [3, 2])]
)
def test_a_log_is_stored_in_short_commits_and_its_size_is_counted(monkeypatch, limit, value, lengths):
    monkeypatch.setattr(crew_file, limit, value)
    file = read({"name": "A", "log": [{}] * 5})
    chunks = [entries_in(chunk) for chunk in file.chunks]
    assert [len(chunk) for chunk in chunks] == lengths
    assert file.size == read({"name": "A"}).size + sum(len(entry) for chunk in chunks for entry in chunk)


def test_an_undo_in_a_file_reverses_only_an_entry_before_it():
    undos = [{"events": [{"type": "rewound", "direction": "undo", "number": number}]} for number in (1, 3, 9)]
    assert read({"name": "A", "log": [{}, *undos]}).undone == {1: True}


def test_the_last_play_is_the_last_dated_entry_that_is_not_administration():
    log = [
        {"at": "1970-01-01T00:00:01Z", "action": {"key": "payday"}},
        {"at": "1970-01-01T00:00:02Z"},
        {"at": "1970-01-01T00:00:03Z", "action": {"key": "retire"}},
        {"action": {"key": "payday"}},
    ]
    assert [read({"name": "A", "log": log[:length]}).played_at for length in (0, 1, 2, 4)] == [None, 1, 2, 2]


def test_only_an_entry_with_no_arguments_keeps_its_title():
    log = [{"title": "Mine", "action": {"key": "payday", "arguments": arguments}} for arguments in (None, {})]
    (chunk,) = read({"format": FORMAT, "name": "A", "log": log}).chunks
    assert [load_entry(entry).title for entry in entries_in(chunk)] == ["Mine", None]


def test_an_export_is_packed_to_its_last_byte_and_knows_if_an_import_would_take_it(monkeypatch):
    def packed(limit):
        file = exports.to_upload(lambda: ["a" * 100] * 2, limit)
        return file.suffix, file.importable

    assert (packed(200), packed(199)) == (("", True), (".gz", True))
    for unpacked_limit, importable in ((200, True), (199, False)):
        monkeypatch.setattr(exports, "MAX_UNPACKED", unpacked_limit)
        assert packed(100) == (".gz", importable)
    monkeypatch.undo()
    for file_limit, expected in ((200, ("", True)), (10, (".bz2", False))):
        monkeypatch.setattr(exports, "MAX_FILE", file_limit)
        assert packed(1000) == expected


@pytest.mark.parametrize(("version", "is_marked"), [(2, True), (3, True), (4, False)])
def test_only_older_bills_that_were_paid_from_sheets_leave_the_purse_alone(version, is_marked):
    entry = upgraded_entry({"action": {"arguments": {"from_sheets": True}}}, version)
    assert ("purse_untouched" in entry["action"]["arguments"]) == is_marked


@pytest.mark.parametrize(
    ("action", "old", "new"),
    [
        ("PayBribe", {"id": "a1"}, {"target": {"id": "a1"}}),
        ("Hire", {"nepotism": None}, {}),
        ("SpendCredits", {"character": "Ada"}, {"target": "Ada", "crew_bill": True}),
    ],
)
def test_a_button_from_the_first_release_keeps_its_target(action, old, new):
    assert format1.upgrade_offer({"action": action, "arguments": old}, 3)["arguments"] == new


def test_each_old_mention_has_one_stand_in_that_no_other_text_has():
    first, second = 10**17, 10**17 + 1
    mentions = OldMentions()
    mentions.avoid("@Someone")
    text = f"<@{first}> <@{second}> <@{first}> </debt add:{first}> <a:wave:{first}> <:wave:{second}>"
    assert mentions.removed_from(text) == "@someone (1) @someone (2) @someone (1) /debt add :wave: :wave: (5)"


def test_a_file_with_every_field_of_a_crew_but_its_scores_is_a_crew():
    fields = to_data(read({"name": "A"}).crew)
    del fields["debt"], fields["outlaw"]
    assert read(fields | {"format": FORMAT, "log": []}).crew.name == "A"


def test_a_crew_with_no_log_counts_its_own_bytes():
    file = read({"name": "Äther"})
    assert (file.entries, file.size) == (0, len(dump_crew(file.crew).encode()))


@pytest.fixture
def small_buffer(monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_VALUE", 40)
    monkeypatch.setattr(json_stream, "_READ_SIZE", 80)


def test_a_mistake_early_in_a_long_file_is_not_blamed_on_its_size(small_buffer):
    with pytest.raises(Refusal, match="not valid JSON, at line 1, column 23"):
        read(b'{"name": "A", "debt": ?, "log": [' + b"{}, " * 99 + b"{}]}")


def test_an_entry_is_read_whole_wherever_a_run_of_spaces_leaves_it_in_the_buffer(small_buffer):
    entry = b'{"reason": "Twenty-six letters, or so."}'
    for spaces in range(40):
        assert read(b'{"name": "A", "log": [' + b",".join([b" " * spaces + entry] * 4) + b"]}").entries == 4


def test_a_mistake_at_the_start_of_a_line_is_placed_on_it():
    with pytest.raises(Refusal, match="line 2, column 2:"):
        read(b'\n{name: "A"}')


def test_an_old_label_with_a_blank_name_is_kept_as_its_words():
    log = [{"events": [{"type": "added", "id": "a1", "label": "Job:   (worth 1)"}]}]
    (chunk,) = read({"format": 1, "name": "A", "log": log}).chunks
    (event,) = load_entry(*entries_in(chunk)).events
    assert (event.thing.words, event.thing.name) == ("Job: (worth 1)", None)


def test_a_crew_that_a_newer_release_stored_is_not_misread():
    stored = json.loads(dump_crew(read({"name": "A"}).crew))
    with pytest.raises(Unreadable):
        load_crew(json.dumps(stored | {"format": FORMAT + 1}))


def test_bytes_that_are_not_text_are_named_before_the_field_that_they_spoil(monkeypatch):
    monkeypatch.setattr(crew_file, "MAX_VALUE", 40)
    with pytest.raises(Refusal, match="not UTF-8"):
        read(b'{"name": "A", "debt": 1,' + b" " * 20_000 + b'"\xc4": 2}')
