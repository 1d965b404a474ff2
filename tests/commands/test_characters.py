"""Adding, claiming, editing and removing characters."""

import json
import re

import pytest

from tests.helpers.table import parts


@pytest.mark.parametrize(("answer", "purse"), [({}, 900), ({"credits": "Lost"}, 0)])
async def test_one_form_settles_a_death(table, answer, purse):
    await table.aboard(credits="900")
    result = await table.tap("Warden", "More", "Remove a character", {"character": "Ada", "fate": "Died", **answer})
    assert "**Ada died**" in result and "Add my character" in result.labels
    assert (await table.crew())["purse"] == purse and await table.each("name") == ["Brann"]


async def test_the_form_does_not_ask_about_credits_that_nobody_has(table):
    await table.aboard()
    form = await table.tap("Warden", "More", "Remove a character")
    assert "credits" not in [part.get("custom_id") for part in parts(form.modal)]


async def test_a_typed_name_that_a_character_and_a_contractor_share_is_asked_about(table):
    crew = {
        "name": "Tin Widow",
        "characters": [{"name": f"Hand {number}"} for number in range(25)],
        "contractors": [{"name": "hand 3", "salary": 1, "loyalty": 1}],
    }
    await table.say("crew import", by=table.admin, file=("a.json", json.dumps(crew).encode()))
    question = await table.tap(
        "Warden", "More", "Remove a character", {"character": "Hand 3", "fate": "Died"}, by=table.admin
    )
    await table.press(question, "The contractor", by=table.admin)
    crew = await table.crew()
    assert crew["contractors"] == [] and len(crew["characters"]) == 25


@pytest.mark.parametrize("typed", ["Stress +2", "stress: -1", "\uff0b2"])
async def test_a_signed_stress_is_never_taken_for_the_new_value(table, typed):
    await table.aboard()
    assert "Write the new value" in await table.tap("Me", "Edit", {"stress": typed}, by=table.player)


async def test_a_character_is_removed_released_and_added_by_taps(table):
    await table.aboard()
    assert "Brann died" in await table.tap(
        "Warden", "More", "Remove a character", {"character": "Brann", "fate": "Died"}
    )
    assert "no longer plays Ada" in await table.tap("Me", "Release", by=table.player)
    await table.tap("Me", "Claim Ada", by=table.player)
    await table.tap("Me", "Add a character", {"name": "Cole"}, by=table.player)
    assert (await table.tap("Me", by=table.player)).labels[:2] == ["Ada", "Cole"]


async def test_a_claim_is_called_a_claim(table):
    await table.open()
    await table.do("character add", name="Cole")
    assert (await table.tap("Me", "Claim Cole", by=table.player)).text.startswith("**Character claimed: Cole**")


async def test_an_edit_that_also_renames_uses_the_new_name(table):
    await table.open()
    await table.do("job add", title="Hual", worth=1)
    assert "Haul is now worth 3" in await table.do("job edit", job="Hual", title="Haul", worth=3)
    await table.do("contractor hire", name="Luu", salary="5", loyalty=5)
    assert "\nLu: Salary" in await table.do("contractor edit", name="Luu", new_name="Lu", salary="9")


async def test_characters_and_their_players(table):
    await table.open()
    await table.do("character add", name="Hicks", player=table.stranger, credits="900")
    await table.do("character edit", by=table.stranger, name="hicks", new_name="Dwayne", stress=6)
    await table.refused("character edit", "Only the Warden", by=table.player, name="Dwayne", stress=7)
    await table.refused("character edit", "Only the Warden", by=table.player, name="Dwayne", player=table.player)
    await table.refused("character add", "Only the Warden", by=table.player, name="Spy", player=table.admin)
    await table.refused("character edit", "change nothing", name="Dwayne")
    await table.press(
        await table.press(await table.refused("character remove", "What became of", name="Dwayne"), "Left"),
        "To the purse",
    )
    assert (await table.crew())["purse"] == 900
    await table.do("debtcheck", by=table.stranger)
    await table.do("undo")
    await table.do("undo")
    await table.do("credits spend", by=table.stranger, amount="900", character="Dwayne")


async def test_a_death_offers_a_new_character(table):
    await table.aboard()
    death = await table.press(await table.refused("character remove", "What became of", name="Ada"), "Died")
    await table.submit(
        await table.press(death, "Add my character", by=table.player), table.player, name="Cole", credits="100"
    )
    assert "Cole" in await table.tap("Me", by=table.player)
    assert (
        "Add my character"
        not in (
            await table.press(await table.refused("character remove", "What became of", name="Brann"), "Left")
        ).labels
    )


async def test_a_player_gains_and_corrects_their_own_credits_in_public_and_the_warden_can_undo_it(table):
    await table.aboard(credits="1000")
    gained = await table.tap("Me", "Gain", {"amount": "2.5k", "reason": "Sold the rifle"}, by=table.player)
    assert not gained.private and "**Ada gains 2,500cr.**" in gained and "Sold the rifle" in gained
    corrected = await table.tap("Me", "Edit", {"credits": "1,200"}, by=table.player)
    assert not corrected.private and await table.each("credits") == [1200, 1000]
    await table.do("undo")
    assert await table.each("credits") == [3500, 1000]


@pytest.mark.parametrize(
    ("picked", "player"), [(None, "second"), ("Nobody", None), ("Me", "admin"), ("Player", "player")]
)
async def test_a_replacement_that_an_admin_enters_goes_to_the_dead_characters_player_unless_they_say(
    table, picked, player
):
    await table.aboard()
    death = await table.press(await table.say("character remove", name="Brann"), "Died")
    form = await table.press(death, "Add my character", by=table.admin)
    added = await table.submit(form, table.admin, name="Dov", played_by=picked)
    assert re.findall(r"(\w+)\*\* plays Dov", added.text) == ([player.title()] if player else [])


async def test_the_replacement_of_a_character_whom_nobody_played_starts_with_nobody(table):
    await table.open()
    await table.do("character add", name="Cole")
    death = await table.press(await table.say("character remove", name="Cole"), "Died")
    assert "Played by" not in await table.press(death, "Add my character", by=table.player)
    assert "plays" not in await table.submit(await table.press(death, "Add my character"), name="Dov")


async def test_a_release_says_that_the_character_keeps_their_share(table):
    await table.aboard()
    assert "Ada, who stays on the roster with a share until" in await table.tap("Me", "Release", by=table.player)


async def test_the_wardens_form_shows_that_a_player_has_added_their_own_replacement(table):
    await table.aboard()
    death = await table.press(await table.say("character remove", name="Brann"), "Died")
    await table.submit(await table.press(death, "Add my character", by=table.second), table.second, name="Dov")
    assert "Second (already plays Dov)" in await table.press(death, "Add my character")


async def test_a_mistyped_balance_shows_the_old_one_and_its_undo_leaves_the_sheet_to_be_right(table):
    await table.aboard(credits="3000")
    assert "Ada: 3,000cr → 45,000cr" in await table.tap("Me", "Edit", {"credits": "45000"}, by=table.player)
    assert "**Ada has 3,000cr in the books again.** If the sheet differs" in await table.do("undo")
