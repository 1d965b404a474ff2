"""A crew at every limit, with names that double in length when escaped. simcord rejects what Discord would."""

import pytest

from bot.records import Home
from bot.rules.actions.contractors import Hire
from bot.rules.actions.roster import AddCharacter
from bot.rules.actions.warden import AddCondition, AddReward
from bot.service.context import DiscordUser, RequestContext
from bot.service.use_cases import play
from bot.views.markup import plain


def longest(tag, length=60):
    return tag.ljust(length, "_")


CHARACTERS = [longest(f"ch{n}x") for n in range(30)]
CONTRACTORS = [longest(f"co{n}x") for n in range(30)]
PORTS = [longest(f"po{n}x", 200) for n in range(100)]
CARGO = [longest(f"ca{n}x", 200) for n in range(99)]


@pytest.fixture
async def full(table):
    await table.open(debt=20, creditor=longest("creditor"))
    await table.do("player remove", user=table.player)
    actions = [
        *(AddCharacter(name=name, stress=20, credits=10**12 - 10**6) for name in CHARACTERS),
        *(Hire(name=name, salary=10**12, loyalty=1) for name in CONTRACTORS),
        *(AddCondition(kind="lockout", note=port) for port in PORTS),
        *(AddReward(kind="cargo", note=note) for note in CARGO),
    ]
    for number, action in enumerate(actions):
        await play.act(
            RequestContext(
                table.services,
                number,
                table.guild.id,
                Home(table.channel.id),
                DiscordUser(user_id=table.warden.id, name="Warden"),
            ),
            action,
        )
    return table


async def shows_all(table, seen, names):
    text = "".join(page.text for page in await table.pages(seen))
    assert [name for name in names if plain(name) not in text] == []


async def test_nothing_is_dropped(full):
    table, reason = full, longest("why", 200)
    await shows_all(table, await table.do("payday", reason=reason), CHARACTERS)
    await shows_all(table, await table.do("debtcheck", dice="18 " * 48 + "3", reason=reason), CHARACTERS)
    issue = await table.do("debtcheck", dice="10")
    assert [option["label"] for menu in issue.controls for option in menu.get("options", [])] == CONTRACTORS
    await table.refused("debtcheck", "200")
    await shows_all(table, await table.do("crew status"), [*CHARACTERS, *CONTRACTORS, *PORTS, *CARGO])
    await shows_all(table, await table.do("debt set", value=0), PORTS)
    await shows_all(table, await table.do("undo"), PORTS)
    await shows_all(table, await table.choose(await table.do("log"), "Undo"), PORTS)
    assert len(await table.suggestions("reward use", "reward")) == 25
    assert len(await table.suggestions("reward use", "reward", "ca98x")) == 1


async def test_every_card_and_form_fits_and_takes_typed_names(full):
    table = full
    for card in ("Crew", "Me", "Warden", "Recap"):
        assert (await table.tap(card)).controls
    await table.choose(await table.tap("Me"), f"Claim {CHARACTERS[29]}")
    await table.tap("Me", "Give", {"to": CHARACTERS[3].upper(), "amount": "5"})
    await table.tap("Warden", "Who's here", {"here": ", ".join(CHARACTERS[:2])})
    await table.tap("Warden", "Dismiss", {"what": "Cargo: " + CARGO[0]})
    crew = await table.crew()
    assert [one["away"] for one in crew["characters"]] == [False] * 2 + [True] * 28
    assert (crew["characters"][3]["credits"] % 10, len(crew["rewards"])) == (5, 98)
