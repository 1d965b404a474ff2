import re

import pytest

from bot.records import Home, Listing
from bot.service.registrars import Registrars
from bot.service.transfer.exports import Packed
from bot.service.use_cases.reports import CrewList, IdleCrew
from bot.views import crews
from bot.views.crews import file_stem
from bot.views.verbs import Verb, custom_id
from tests.helpers.views import ids
from tests.helpers.without_discord import Said

ADMINS = Registrars(None, include_the_caller=False)


def listings(name, count):
    return [Listing("id", f"{name} {n}", 0, 0, Home(1), None, False, 1, "player") for n in range(count)]


def listing(name):
    return Listing(name, name, 0, 0, Home(1), None, False, 1, "not_added")


def test_turning_a_page_of_crews_keeps_the_private_ones_as_hidden_as_they_were():
    found = CrewList(listings("Open", 26), listings("Hidden", 1), admin=True, registrars=ADMINS)
    public, whole = crews.crew_list(found), crews.crew_list(found, everything=True)
    assert (public.private, "Hidden" in Said(public)) == (False, False)
    assert (whole.private, "Hidden" in Said(whole)) == (True, True)
    assert ids(public) == {
        "Next": custom_id(Verb.CREWS, "", 2, ""),
        "All that I can see": custom_id(Verb.CREWS, "", 1, "all"),
        "Longest idle": custom_id(Verb.IDLE_CREWS, "", 1),
    }
    assert ids(whole)["Next"] == custom_id(Verb.CREWS, "", 2, "all")


@pytest.mark.parametrize(("entries", "words"), [(200_000, "`/crew import` reads it"), (200_001, "200,000 log entries")])
def test_an_export_warns_only_past_what_an_import_takes(entries, words):
    assert words in crews.export("Tin Widow", entries, "json", Packed(b"", "", importable=True)).text


def test_an_export_that_is_only_too_large_blames_its_size():
    assert "limit of size" in crews.export("Tin Widow", 200_000, "json", Packed(b"", "", importable=False)).text


def test_a_list_that_would_be_empty_in_public_is_shown_in_private():
    only_private = Said(crews.crew_list(CrewList([], [listing("Hush")], admin=False, registrars=ADMINS)))
    assert only_private.reply.private and "Hush" in only_private and only_private.labels == []
    mixed = Said(crews.crew_list(CrewList([listing("Loud")], [listing("Hush")], admin=False, registrars=ADMINS)))
    assert not mixed.reply.private and "Hush" not in mixed and mixed.labels == ["All that I can see"]


def test_the_idle_list_with_no_crews_and_with_many_wardens():
    assert Said(crews.longest_idle([], 1)).lines == ["No crews."]
    lines = Said(
        crews.longest_idle([IdleCrew(listing("A"), list("WXYZ"), None), IdleCrew(listing("B"), [], None)], 1)
    ).lines
    assert [line.rpartition(" · ")[2] for line in lines] == ["W, X, Y and 1 more", "no Warden"]


def test_names_stay_distinct_when_all_but_ascii_is_dropped():
    names = (
        "Жестяная вдова",
        "鉄の未亡人",
        "Звезда-7",
        "Луна-7",
        "विधवा",
        "Café",
        "Cafe",
        "???",
        "!!!",
        "Tug 🚀",
        "Tug 🔥",
    )
    stems = [file_stem(name) for name in names]
    assert len({re.sub("[^a-z0-9]", "", stem) for stem in stems}) == len(names)
    assert stems[0].startswith("жестяная-вдова-") and stems[4].startswith("विधवा-")
    assert [file_stem(name) for name in ("Tin Widow", "Pike’s Tug #2")] == ["tin-widow", "pike-s-tug-2"]
