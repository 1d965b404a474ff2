"""The ready-made jobs and people: their limits, their keys, and the order in which a card shows them."""

import random
from collections import Counter
from typing import get_args

import pytest

from bot.decks import dealing
from bot.decks.suggestions import DECK_FOR_ROW, DeckName, SuggestedJob, all_suggestions, deck, read_decks
from bot.errors import HostError
from bot.rules.tables.rows import EFFECTS
from tests.helpers.files import SAMPLES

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


def write(file, text):
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")  # as Notepad may


def test_a_hosts_file_adds_to_the_shipped_deck_and_other_files_are_ignored(tmp_path):
    write(tmp_path / "agents.toml", '[mine]\nname = "Ms. Øye"\nhabit = """\nHums\nall “night”."""\n')
    write(tmp_path / "work.toml", "")
    for ignored in ("._agents.toml", "notes.txt"):
        write(tmp_path / ignored, "Not a deck")
    found = read_decks(tmp_path)
    assert (found["mine"].deck, found["mine"].habit) == ("agents", "Hums all “night”.")
    assert set(found) == {"mine", *all_suggestions()}


@pytest.mark.parametrize("name", ["my-jobs.toml", "work.toml.txt", "Work.TOML"])
def test_a_deck_that_would_go_unread_is_named_with_the_names_that_are_allowed(tmp_path, name):
    write(tmp_path / name, "")
    with pytest.raises(HostError, match=rf"{name} is not the name of a deck.* work\.toml, .* agents\.toml\.$"):
        read_decks(tmp_path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[mine]\nname = "Bo"', "mine.habit is missing"),
        ('[mine]\nname = "Bo"\nhabit = "Hums"\nflaw = "Snores"', "mine.flaw is not a field"),
        (f'[mine]\nname = "{"B" * 61}"\nhabit = "Hums"', "mine.name can be at most 60 characters"),
        ('[Mine]\nname = "Bo"\nhabit = "Hums"', "The key Mine may have only small letters"),
        ('[janitor]\nname = "Bo"\nhabit = "Hums"', "janitor is already taken, in the bot's own work.toml"),
        ('[[mine]]\nname = "Bo"', "mine must come under a key in single square brackets"),
        ("[mine]\nname = Bo", "line 2: Text must be in straight quotes"),
        ("[mine]\nname = “Bo”\n", "line 2: These quotes are curly"),
        ('[mine]\nname = "Bo”', "line 2: These quotes are curly"),
        ('[mine]\nname = "Bo\nhabit = "Hums"', "line 2: The quote is not closed on its line"),
        ('[mine]\nname = "Bo', "line 2: The quote is not closed"),
        ('[mine]\nname = "Bo "Hum" Lee"', "line 2: Something follows the value"),
        ('[mine]\nname = "Bo\\Lee"', "line 2: A backslash in text must be doubled"),
        ("[my key]", "line 1: A key must be in square brackets"),
        ("[mine]\nname: Bo", "line 2: A line must be a [key], a field"),
        ("[mine]\nname = 'Bo\nhabit = 1", "The quote is not closed"),
        ('[mine]\nname =\xa0"Bo"', "line 2: It has an invisible character"),
        ('[mine]\nName = "Bo"\nhabit = "Hums"', "mine.Name is not a field. Those are name, habit"),
        ("[mine]\n\n[mine]", "line 3: That key is already taken in this file"),
        ('[mine]\nname = "Bo"\nname = "Al"\n', "line 3: That field is given twice"),
        ("[mine]\n// name", "line 2: A line must be"),
        ("[mine]\nname = [1", "line 2: Unclosed array"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_its_line_or_key(tmp_path, text, cause):
    write(tmp_path / "agents.toml", text)
    with pytest.raises(HostError, match=r"agents\.toml") as error:
        read_decks(tmp_path)
    assert cause in str(error.value)


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_a_file_that_is_not_utf_8_is_to_be_saved_again(tmp_path, encoding, line):
    (tmp_path / "agents.toml").write_text('[mine]\nname = "Zoë"', encoding=encoding)
    with pytest.raises(HostError, match=f"line {line}: This is not UTF-8 text. Save the file again"):
        read_decks(tmp_path)


def test_a_key_in_two_of_the_hosts_files_names_both(tmp_path):
    write(tmp_path / "agents.toml", '[mine]\nname = "Bo"\nhabit = "Hums"')
    write(tmp_path / "creditors.toml", '[mine]\nname = "Bo"\npolicy = "Hums"')
    with pytest.raises(HostError, match=r"creditors\.toml: The key mine is already taken, in .*agents\.toml"):
        read_decks(tmp_path)


def test_what_cannot_be_opened_is_named(tmp_path):
    (tmp_path / "work.toml").mkdir()
    with pytest.raises(HostError, match=r"work\.toml cannot be read"):
        read_decks(tmp_path)
    write(tmp_path / "decks", "")
    with pytest.raises(HostError, match="decks cannot be read"):
        read_decks(tmp_path / "decks")


@pytest.mark.parametrize("seed", range(40))
def test_a_card_shows_all_the_unused_and_then_the_used_oldest_first(seed):
    chance = random.Random(seed)
    name = chance.choice(get_args(DeckName))
    keys = [suggestion.key for suggestion in deck(name)]
    used = chance.sample(keys, chance.choice([0, 1, len(keys) // 2, len(keys) - 1, len(keys)]))
    start = chance.randrange(1000)

    shown = [dealing.first(name, used, start)]
    for _ in keys:
        shown.append(dealing.after(shown[-1], used, start))

    order = [suggestion.key for suggestion in shown]
    unused = len(keys) - len(used)
    assert set(order[:unused]) == set(keys) - set(used)
    assert order[unused:] == [*used, order[0]]


def test_a_card_can_start_anywhere():
    assert {dealing.first("work", (), seed) for seed in range(1000)} == set(deck("work"))


def test_a_hosts_job_that_gives_no_worth_is_routine(tmp_path):
    write(tmp_path / "work.toml", '[mine]\ntitle = "Haul"\nbrief = "Haul it."\ncatch = "It bites."\n')
    assert read_decks(tmp_path)["mine"].worth == 1
