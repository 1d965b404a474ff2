import bz2
import gzip
import json
import re

import pytest

from bot.rules.refusal import Refusal
from bot.service.transfer.crew_file import read_crew_file
from bot.service.transfer.exports import to_upload
from tests.helpers.files import SAMPLES

EXPORT = (SAMPLES / "schema-0001-campaign.json").read_text(encoding="utf-8")


def read(content):
    return read_crew_file(content if isinstance(content, bytes) else json.dumps(content).encode())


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


def test_an_export_takes_the_plainest_form_that_fits():
    text = json.dumps({"name": "A", "log": [{"reason": f"Bill {n * n % 977}"} for n in range(5000)]})
    limit, suffixes = len(text), []
    while file := to_upload(lambda: [text[:100], text[100:]], limit):
        assert len(file.content) <= limit and file.importable and read(file.content) == read(text.encode())
        suffixes.append(file.suffix)
        limit = len(file.content) - 1
    assert suffixes == ["", ".gz", ".bz2"]


def test_what_a_hand_written_file_leaves_out_has_the_plain_value():
    crew = read({"name": "A", "jobs": [{"title": "Tow"}], "leave": {"port_class": "S"}}).crew
    assert (crew.debt, crew.outlaw, crew.jobs[0].worth) == (0, 0, 1)
    assert crew.jobs[0].for_creditor is crew.leave.lie_low is crew.house_rules.pings is False


def test_a_hand_written_file_needs_no_ids():
    things = {"conditions": [{"kind": "frozen"}], "fines": [{"amount": 5}] * 2, "leave": {"port_class": "S"}}
    file = read({"crew": {"name": "A", **things}, "log": [{"dice": [12]}]})
    assert (len(file.crew.things), file.entries) == (4, 1)


def row(roll, effect=None, table="debt"):
    return {"table": table, "roll": roll, "name": "N", "text": "T", "effect": effect}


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
