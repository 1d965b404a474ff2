"""The ready-made jobs and people: their limits, their keys, and the order in which a card shows them."""

import random
import shutil
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from bot import decks
from bot.decks import dealing
from bot.decks.suggestions import DECK_FOR_ROW, DeckName, SuggestedJob, all_suggestions, deck, read_decks
from bot.errors import HostError
from bot.rules.tables.rows import EFFECTS

STORED_KEYS = Path(__file__).parent / "stored" / "suggestion-keys.txt"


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


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(Path(decks.__file__).parent, tmp_path / "decks"))


def add_to(file, text):
    file.write_text(file.read_text(encoding="utf-8") + text, encoding="utf-8-sig", newline="\r\n")  # as Notepad may


def test_a_host_can_add_one(folder):
    add_to(folder / "agents.toml", '\n[mine]\nname = "Ms. Øye"\nhabit = """\nHums\nall night."""\n')
    assert read_decks(folder)["mine"].habit == "Hums all night."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[mine]\nname = "Bo"', "mine.habit is missing"),
        ('[mine]\nname = "Bo"\nhabit = "Hums"\nflaw = "Snores"', "mine.flaw is not a field"),
        (f'[mine]\nname = "{"B" * 61}"\nhabit = "Hums"', "mine.name can be at most 60 characters"),
        ('["My Key"]\nname = "Bo"\nhabit = "Hums"', "My Key.key is not valid"),
        ('[janitor]\nname = "Bo"\nhabit = "Hums"', "janitor is also in work.toml"),
        ('[[mine]]\nname = "Bo"', "mine must come under a heading"),
        ("[mine]\nname = Bo", "as TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file(folder, text, cause):
    add_to(folder / "agents.toml", "\n" + text)
    with pytest.raises(HostError, match=r"agents\.toml") as error:
        read_decks(folder)
    assert cause in str(error.value)


def test_an_empty_deck_is_refused(folder):
    (folder / "shadow.toml").write_text("")
    with pytest.raises(HostError, match="needs at least one"):
        read_decks(folder)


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


def test_a_hosts_job_that_gives_no_worth_is_routine(folder):
    add_to(folder / "work.toml", '\n[mine]\ntitle = "Haul"\nbrief = "Haul it."\ncatch = "It bites."\n')
    assert read_decks(folder)["mine"].worth == 1
