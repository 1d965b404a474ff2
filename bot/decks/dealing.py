"""The order in which a card shows a deck's suggestions.

A card remembers only a number, its seed, and the suggestion that it shows. So it needs no storage, and a restart
does not lose its place.
"""

import random
from collections.abc import Sequence

from bot.decks.suggestions import AnySuggestion, DeckName, deck


def first(name: DeckName, used: Sequence[str], seed: int) -> AnySuggestion:
    """Return the suggestion that a new card opens with. `used` has the keys that the crew has used, oldest first."""
    return _in_order(name, used, seed)[0]


def after(shown: AnySuggestion, used: Sequence[str], seed: int) -> AnySuggestion:
    """Return the suggestion for Another. After the deck's last, that is its first again."""
    order = _in_order(shown.deck, used, seed)
    position = order.index(shown) + 1
    return order[position % len(order)]


def _in_order(name: DeckName, used: Sequence[str], seed: int) -> list[AnySuggestion]:
    """Return the whole deck: the unused, shuffled by the seed, and then the used, oldest first."""
    shuffled = deck(name)
    random.Random(seed).shuffle(shuffled)
    unused = [suggestion for suggestion in shuffled if suggestion.key not in used]
    already_used = [suggestion for suggestion in shuffled if suggestion.key in used]
    already_used.sort(key=lambda suggestion: used.index(suggestion.key))
    return unused + already_used
