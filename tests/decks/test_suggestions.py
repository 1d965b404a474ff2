from collections import Counter
from typing import get_args

import pytest

from bot.decks.suggestions import DECK_FOR_ROW, DeckName, SuggestedJob, all_suggestions, deck, read_decks
from bot.errors import HostError
from bot.rules.tables.rows import EFFECTS
from tests.helpers.files import SAMPLES, write_as_notepad

STORED_KEYS = SAMPLES / "suggestion-keys.txt"


@pytest.mark.parametrize("name", get_args(DeckName))
def test_a_deck_has_thirty_at_least(name):
    assert len(deck(name)) >= 30


def test_every_deck_is_for_a_row_that_exists():
    assert set(DECK_FOR_ROW) <= set(EFFECTS["debt"])


def test_a_job_can_be_read_at_the_table():
    for job in all_suggestions().values():
        if isinstance(job, SuggestedJob):
            assert len(job.title.split()) <= 6, job.key
            assert 20 <= len(job.brief.split()) <= 55, job.key
            assert 12 <= len(job.catch.split()) <= 50, job.key
            assert job.worth >= 1, job.key


def test_no_text_is_used_twice():
    texts = Counter()
    for suggestion in all_suggestions().values():
        fields = vars(suggestion)
        texts.update(text for name, text in fields.items() if isinstance(text, str) and name not in ("key", "deck"))
    assert [text for text, times in texts.items() if times > 1] == []


def test_a_key_that_was_released_stays():
    assert set(STORED_KEYS.read_text(encoding="utf-8").split()) <= set(all_suggestions())


def test_a_hosts_file_adds_to_the_shipped_deck_and_other_files_are_ignored(tmp_path):
    write_as_notepad(tmp_path / "agents.toml", '[mine]\nname = "Ms. Øye"\nhabit = """\nHums\nall “night”."""\n')
    write_as_notepad(tmp_path / "work.toml", "")
    for ignored in ("._agents.toml", "notes.txt"):
        write_as_notepad(tmp_path / ignored, "Not a deck")
    found = read_decks(tmp_path)
    assert (found["mine"].deck, found["mine"].habit) == ("agents", "Hums all “night”.")
    assert set(found) == {"mine", *all_suggestions()}


@pytest.mark.parametrize("name", ["my-jobs.toml", "work.toml.txt", "Work.TOML"])
def test_a_deck_that_would_go_unread_is_named_with_the_names_that_are_allowed(tmp_path, name):
    write_as_notepad(tmp_path / name, "")
    with pytest.raises(HostError, match=rf"{name} is not the name of a deck.* work\.toml, .* agents\.toml\.$"):
        read_decks(tmp_path)


def test_a_key_in_two_of_the_hosts_files_names_both(tmp_path):
    write_as_notepad(tmp_path / "agents.toml", '[mine]\nname = "Bo"\nhabit = "Hums"')
    write_as_notepad(tmp_path / "creditors.toml", '[mine]\nname = "Bo"\npolicy = "Hums"')
    with pytest.raises(HostError, match=r"creditors\.toml: The key mine is already taken, in .*agents\.toml"):
        read_decks(tmp_path)


def test_what_cannot_be_opened_is_named(tmp_path):
    (tmp_path / "work.toml").mkdir()
    with pytest.raises(HostError, match=r"work\.toml cannot be read"):
        read_decks(tmp_path)
    write_as_notepad(tmp_path / "decks", "")
    with pytest.raises(HostError, match="decks cannot be read"):
        read_decks(tmp_path / "decks")


def test_a_hosts_job_that_gives_no_worth_is_routine(tmp_path):
    write_as_notepad(tmp_path / "work.toml", '[mine]\ntitle = "Haul"\nbrief = "Haul it."\ncatch = "It bites."\n')
    assert read_decks(tmp_path)["mine"].worth == 1
