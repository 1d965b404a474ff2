import random
from typing import get_args

import pytest

from bot.decks import dealing
from bot.decks.suggestions import DeckName, deck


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


def test_two_cards_go_through_the_deck_in_different_orders():
    first = deck("work")[0]
    assert len({dealing.after(first, (), seed) for seed in range(50)}) > 10
