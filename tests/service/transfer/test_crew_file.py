import bz2
import gzip
import json
import re

import pytest

from bot.rules.refusal import Refusal
from bot.rules.state.model import to_data
from bot.service.transfer import crew_file, json_stream
from bot.service.transfer.crew_file import entries_in
from bot.store.documents import FORMAT, dump_crew, load_entry
from tests.helpers.files import SAMPLES, read

EXPORT = (SAMPLES / "schema-0001-campaign.json").read_text(encoding="utf-8")


def keys(count):
    return {f"key{number}": 0 for number in range(count)}


def with_arguments(arguments):
    return {"name": "A", "log": [{"action": {"key": "k", "arguments": arguments}}]}


def row(roll, effect=None, table="debt"):
    return {"table": table, "roll": roll, "name": "N", "text": "T", "effect": effect}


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
def test_a_file_that_no_export_could_be_names_the_cause(content, cause):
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


def test_a_file_with_every_field_of_a_crew_but_its_scores_is_a_crew():
    fields = to_data(read({"name": "A"}).crew)
    del fields["debt"], fields["outlaw"]
    assert read(fields | {"format": FORMAT, "log": []}).crew.name == "A"


def test_a_crew_with_no_log_counts_its_own_bytes():
    file = read({"name": "Äther"})
    assert (file.entries, file.size) == (0, len(dump_crew(file.crew).encode()))


def test_a_mistake_early_in_a_long_file_is_not_blamed_on_its_size(small_buffer):
    with pytest.raises(Refusal, match="not valid JSON, at line 1, column 23"):
        read(b'{"name": "A", "debt": ?, "log": [' + b"{}, " * 99 + b"{}]}")


def test_bytes_that_are_not_text_are_named_before_the_field_that_they_spoil(monkeypatch):
    monkeypatch.setattr(crew_file, "MAX_VALUE", 40)
    with pytest.raises(Refusal, match="not UTF-8"):
        read(b'{"name": "A", "debt": 1,' + b" " * 20_000 + b'"\xc4": 2}')


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, indent="\t").encode(),
        lambda text: gzip.compress(text.encode()),
        lambda text: bz2.compress(text.encode()),
        lambda text: json.dumps(dict(reversed(json.loads(text).items()))).encode(),
    ],
)
def test_a_resaved_file_reads_the_same(resave):
    assert read(resave(EXPORT)) == read(EXPORT.encode())


@pytest.mark.parametrize(
    "wrap", [lambda crew: crew, lambda crew: {"crew": crew}, lambda crew: {"format": 1, "crew": crew, "log": []}]
)
def test_a_minimal_file(wrap):
    crew = read(wrap({"name": "Tin Widow", "debt": 12, "outlaw": 2})).crew
    assert (crew.name, crew.debt, crew.outlaw) == ("Tin Widow", 12, 2)


def test_what_a_hand_written_file_leaves_out_has_the_plain_value():
    crew = read({"name": "A", "jobs": [{"title": "Tow"}], "leave": {"port_class": "S"}}).crew
    assert (crew.debt, crew.outlaw, crew.jobs[0].worth) == (0, 0, 1)
    assert crew.jobs[0].for_creditor is crew.leave.lie_low is crew.house_rules.pings is False


def test_a_hand_written_file_needs_no_ids():
    things = {"conditions": [{"kind": "frozen"}], "fines": [{"amount": 5}] * 2, "leave": {"port_class": "S"}}
    file = read({"crew": {"name": "A", **things}, "log": [{"dice": [12]}]})
    assert (len(file.crew.things), file.entries) == (4, 1)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"debt": 21}, "crew.debt** must be at most 20"),
        ({"debt": True}, "crew.debt** must be a whole number"),
        ({"debt": float("nan")}, "crew.debt** must be a whole number"),
        ({"dept": 12}, "crew.dept** is not a field"),
        ({"name": "\ud800"}, "crew.name"),
        ({"purse": 10**13}, "crew.purse** must be at most"),
        ({"conditions": [{"kind": "cursed"}]}, "crew.conditions[0].kind** must be 'credit_limit'"),
        ({"conditions": [{"kind": "frozen"}] * 2}, "crew.conditions[1].kind** repeats"),
        ({"characters": [{"name": "A", "stress": 1}]}, "crew.characters[0]** has stress 1, below"),
        ({"characters": [{"name": "A"}, {"name": "a"}]}, "crew.characters[1].name** repeats"),
        ({"characters": [{"name": str(n)} for n in range(31)]}, "crew.characters** can hold at most 30"),
        ({"fines": [{"amount": 1}] * 201}, "the limit is 200"),
        ({"fines": [{"amount": 1, "id": "a"}] * 2}, "crew.fines** reuses the id"),
        ({"fines": [{"amount": 1, "id": "a:b"}]}, "crew.fines[0].id"),
        ({"matters": [{"kind": "payroll", "contractors": ["gone"]}]}, "crew.matters[0].contractors"),
        ({"matters": [{"kind": "located"}] * 2}, "crew.matters[1].kind** repeats"),
        ({"matters": [{"kind": "custody"}]}, "crew.matters[0].sentence"),
        ({"table_edits": [row(1, "consolidation")]}, "more than one row that rolls again"),
        ({"table_edits": [row(2, table="outlaw")]}, "crew.table_edits[0].roll"),
        ({"table_edits": [row(2, "fine")]}, "crew.table_edits[0].effect"),
    ],
)
def test_a_wrong_crew_names_the_field_and_the_cause(fields, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read({"crew": {"name": "A"} | fields})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a crew"),
        (lambda: b"# Tin Widow", "not a crew"),
        (lambda: b"PK\x03\x04\xc4\xff", "not a crew"),
        (lambda: {"id": "a1", "name": "Oda", "stress": 4}, "not a crew"),
        (lambda: b'{"name": "\xc4ther", "stress": 4}', "not a crew"),
        (lambda: {"name": "Oda", "portrait": "x" * (3 << 20)}, "not a crew"),
        (lambda: {"name": "A", "debt": 1, "stress": 4}, "**stress** is not a field"),
        (lambda: b'{"id": "a1", "stress" 4}', "line 1, column 23"),
        (lambda: b'{"name": "A"\n"debt": 1}', "line 2"),
        (lambda: b'{"name": "\xc4ther"}', "UTF-8"),
        (lambda: b'{"name": "A", "debt": 1, "debt": 2}', "given twice"),
        (lambda: b"[]", "not a crew"),
        (lambda: b"{}", "no **name**"),
        (lambda: b'{"debt": ' + b"9" * 9000, "digits"),
        (lambda: {"format": 99, "crew": {}}, "newer"),
        (lambda: {"crew": {"name": "A"}, "log": [{}, {"dice": ["x"]}]}, "log[1].dice[0]"),
        (lambda: b'{"crew": ' + b"[" * 500_000, "nested too deeply"),
        (lambda: b" " * (10 << 20) + b"{}", "10 MiB"),
        (lambda: gzip.compress(b" " * (51 << 20), 1), "1 MiB"),
        (lambda: gzip.compress(b'{"crew": [' + b"[]," * 5_000_000, 1), "1 MiB"),
        (lambda: gzip.compress(bytes(1 << 20)) * 1025, "1 GiB"),
        (lambda: {"name": "A", "log": [{}] * 200_001}, "200,000 entries"),
        (lambda: {"name": "A", "log": [{"reason": "x" * (4 << 20)}]}, "1 MiB"),
        (lambda: {"name": "A", "log": {}}, "must be a list"),
        (lambda: {"name": "A", "log": [{"action": {"key": "k", "arguments": {"a": "\ud800"}}}]}, "log[0].action"),
        (lambda: b'{"name": "A"} {}', "Extra data"),
        (lambda: b'{"name": "A", "log": [{},]}', "column 26"),
        (
            lambda: b'{"name": "A", "log": [' + b'{"reason": "Twenty letters"},\n' * 150_000 + b"  x]}",
            "line 150,001, column 3",
        ),
        (lambda: gzip.compress(EXPORT.encode())[:-20], "cut short"),
        (lambda: bz2.compress(EXPORT.encode())[:-20], "cut short"),
        (lambda: {"crew": {"name": "A", "fines": [0] * 2000}}, "fines** has 2,000 items"),
    ],
)
def test_a_wrong_file_names_the_cause(make, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(make())
