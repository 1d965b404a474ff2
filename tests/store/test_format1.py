import pytest

from bot.service.transfer.crew_file import entries_in
from bot.store import format1
from bot.store.documents import load_entry
from tests.helpers.files import read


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


def test_an_old_label_with_a_blank_name_is_kept_as_its_words():
    log = [{"events": [{"type": "added", "id": "a1", "label": "Job:   (worth 1)"}]}]
    (chunk,) = read({"format": 1, "name": "A", "log": log}).chunks
    (event,) = load_entry(*entries_in(chunk)).events
    assert (event.thing.words, event.thing.name) == ("Job: (worth 1)", None)
