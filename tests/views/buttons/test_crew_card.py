import pytest

from bot.rules.actions.warden import AddFine
from bot.service.requests import AddPlayers, RemovePlayer, Retire
from tests.helpers.without_discord import SAM, WARDEN, people


@pytest.mark.parametrize(
    ("standing", "house", "price"),
    [
        ({"debt": 4}, {}, "**Shore Leave:** Debt 4 → 5, then a check at its end with 25% to fail."),
        ({"debt": 4}, {"leave_cost": 0}, "**Shore Leave:** No Debt, then a check at its end with 20% to fail."),
        ({}, {"leave_cost": 0}, "**Shore Leave:** No Debt, and no check."),
        (
            {},
            {"leave_checks_twice": True},
            "**Shore Leave:** Debt 0 → 1, then a check now and at its end with 5% to fail.",
        ),
        ({}, {}, "**Lie low:** No Debt, and no check."),
        ({"outlaw": 1}, {}, "**Lie low:** No Debt. At its end, Outlaw 1 → 0."),
        ({"debt": 2}, {}, "**Lie low:** No Debt. At its end, a check with 10% to fail."),
        ({"debt": 2, "outlaw": 7}, {}, "**Lie low:** No Debt. At its end, Outlaw 7 → 5, and a check with 10% to fail."),
        ({"debt": 6}, {}, "**Borrow:** Debt 6 → 7, then a check with 35% to fail."),
        ({"outlaw": 19}, {}, "**Take Outlaw:** Outlaw 19 → 20, with no check now and 100% to fail the next."),
        (
            {"outlaw": 20},
            {},
            "**Take Outlaw:** Outlaw stays 20, the authorities find you, and a check fails at once (100%).",
        ),
    ],
)
async def test_the_crew_card_gives_each_price(books, standing, house, price):
    await books.bring_in(house_rules=house, rewards=[{"kind": "lie_low"}], **standing)
    card = await books.card("crew")
    assert price in card.lines and card.labels[3:6] == ["Lie low", "Pay a bill", "Note"]


async def test_a_retired_crew_offers_only_reading(books):
    await books.open(SAM)
    await books.play(AddFine(amount=5), Retire())
    card, console = await books.card("crew"), await books.show("console")
    assert "retired" in card and card.labels == ["Odds", "Log", "Chart", "Statement"]
    assert "Retired" in console and "Fine of 5cr" in console and console.labels == ["Crew", "Recap"]
    assert (await books.opened(3)).labels == ["Console"]


async def test_the_crew_card_names_who_plays_as_far_as_it_has_room(books):
    await books.open(*people(12), role_id=9)
    names = ", ".join(person.name for person in people(12))
    assert (await books.card("crew")).lines[-1] == f"-# Warden: Admin · Players: {names}, everyone with <@&9>"
    await books.play(AddPlayers(users=people(14)), RemovePlayer(user=WARDEN, sure=True))
    assert (await books.card("crew")).lines[-1] == f"-# Players: {names} and 2 more, everyone with <@&9>"


async def test_a_crew_with_nobody_in_it_names_nobody(books):
    await books.open()
    await books.do(RemovePlayer(user=WARDEN, sure=True))
    assert (await books.card("crew")).lines[-1].startswith("**Take Outlaw:**")
