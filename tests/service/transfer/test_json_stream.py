import json

import pytest

from bot.rules.refusal import Refusal
from tests.helpers.files import read


@pytest.mark.parametrize("indent", [None, 1])
def test_a_mistake_is_placed_rightly_however_often_the_buffer_has_been_filled(small_buffer, indent):
    text = json.dumps({"name": "A", "log": [*[{"reason": "Idle"}] * 30, "here"]}, indent=indent).replace('"here"', "?")
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(Refusal, match=f"line {expected.value.lineno}, column {expected.value.colno}:"):
        read(text.encode())


def test_an_entry_is_read_whole_wherever_a_run_of_spaces_leaves_it_in_the_buffer(small_buffer):
    entry = b'{"reason": "Twenty-six letters, or so."}'
    for spaces in range(40):
        assert read(b'{"name": "A", "log": [' + b",".join([b" " * spaces + entry] * 4) + b"]}").entries == 4


def test_a_mistake_at_the_start_of_a_line_is_placed_on_it():
    with pytest.raises(Refusal, match="line 2, column 2:"):
        read(b'\n{name: "A"}')
