"""Players with no character, and players by role."""

import json

import pytest

from tests.helpers.table import text_of


async def seat_kestrel(table, **standing):
    await table.aboard(**standing)
    kestrel = table.member("Kestrel")
    await table.do("player add", user=kestrel)
    return kestrel


async def test_the_answer_outlasts_an_undo_and_a_restart(table):
    await seat_kestrel(table)
    question = await table.refused("payday", "Do they have a share?", dice="3 3")
    assert "Kestrel" in question
    assert "Kestrel has no share. **Who's here** changes that." in await table.press(question, "Roster only")
    await table.do("undo")
    await table.restart()
    await table.do("payday", dice="3 3")
    assert await table.each("credits") == [3000, 3000] and "No share: Kestrel" in await table.tap("Warden")


async def test_whos_here_and_me_decide_and_the_wardens_card_says_so(table):
    kestrel = await seat_kestrel(table, debt=5)
    assert "**2 ways**, or 3 with Kestrel" in await table.tap("Warden")
    card = await table.tap("Warden", "Who's here", {"here": ["Ada", "Kestrel"]})
    assert "Money splits **2 ways**.\nAway: Brann." in card
    assert "Back" in (await table.tap("Me", "Away", by=kestrel)).labels
    assert "Kestrel" in (anxiety := await table.do("debtcheck", dice="3")) and "left out" in anxiety
    await table.tap("Me", "Back", by=kestrel)
    assert "**Ada and Kestrel each gain 1,000cr.**" in await table.do("payday", dice="1 1")
    assert "Kestrel" not in json.dumps(await table.export()) + (await table.file(format="markdown")).decode()


async def test_a_player_by_role_is_listed_by_playing_and_unlisted_by_removal(table):
    role = table.guild.create_role("Crew")
    await table.aboard(role=role)
    holder = table.member("Holder", role)
    await table.do("payday", dice="1 1")
    table.will_roll(3, 3, 20)
    question = await table.refused("debt borrow", "Do they have a share?", by=holder, **{"for": "cash"})
    assert "Ada, Brann and Holder each gain 2,000cr" in await table.press(question, "Split 3 ways", by=holder)
    await table.do("player remove", user=holder)
    assert "Holder" not in await table.do("payday", dice="1 1")


async def test_a_character_who_returns_takes_the_place_of_their_players_sheet(table):
    await table.aboard()
    await table.press(await table.refused("character remove", "What became of", name="Brann"), "Died")
    mistake = await table.entries()
    await table.press(await table.refused("payday", "Do they have a share?", dice="3 3"), "Split 2 ways")
    assert "**Second takes 3,000cr off.**" in await table.do("undo", entry=mistake)
    assert await table.each("credits") == [3000, 3000]


async def test_with_no_roster_a_role_keeps_the_split_between_everyone_but_those_left_out(table):
    role = table.guild.create_role("Crew")
    await table.open(role=role)
    await table.tap("Me", "Back", by=table.member("Holder", role))
    await table.tap("Warden", "Who's here", {"here": ["Holder"]})
    for paid in (await table.do("payday", dice="1 1"), await table.tap("Warden", "Share out", {"amount": "2000"})):
        assert "Split 2,000cr between you" in paid and "Player is away" in paid


async def test_a_player_is_asked_about_afresh_when_the_character_that_roster_only_meant_has_gone(table):
    kestrel = await seat_kestrel(table)
    await table.do("character add", name="Cole")
    await table.press(await table.refused("payday", "Do they have a share?", dice="1 2"), "Roster only")
    await table.do("character edit", name="Cole", player=kestrel, credits="0")
    await table.press(await table.refused("character remove", "What became of", name="Cole"), "Died")
    await table.refused("payday", "Kestrel")


async def test_clearing_the_role_unlists_its_players_and_a_namesake_is_told_apart(table):
    role = table.guild.create_role("Crew")
    await table.aboard(role=role)
    await table.tap("Me", "Back", by=table.member("Ada", role))
    paid = await table.press(await table.refused("payday", "**Ada (player)** has no", dice="1 2"), "Split 3 ways")
    assert "Ada, Brann and Ada (player) each" in paid
    await table.do("crew edit", clear_role=True)
    assert "Ada and Brann each" in await table.do("payday", dice="1 2")


async def test_a_player_who_is_away_stays_away_when_their_character_dies(table):
    await table.aboard()
    await table.do("player add", user=table.stranger)
    await table.do("character add", name="Cole", player=table.stranger)
    await table.tap("Warden", "Who's here", {"here": ["Ada", "Brann"]})
    await table.tap("Warden", "More", "Remove a character", {"character": "Cole", "fate": "Died"})
    assert "**Ada and Brann each gain 3,000cr.**" in await table.do("payday", dice="3 3")


async def test_a_yes_lapses_when_an_unclaimed_character_appears_and_a_no_when_one_goes(table):
    await seat_kestrel(table)
    await table.press(await table.refused("payday", "Kestrel", dice="3 3"), "Split 3 ways")
    await table.do("character add", name="Cole")
    await table.press(await table.refused("payday", "Kestrel", dice="3 3"), "Roster only")
    await table.do("character add", name="Dov")
    assert "Kestrel" not in await table.do("payday", dice="2 2")
    await table.tap("Me", "Claim Cole", by=table.admin)
    await table.refused("payday", "Kestrel")


async def test_back_says_only_that_a_player_is_here(table):
    kestrel = await seat_kestrel(table)
    await table.tap("Me", "Away", by=kestrel)
    assert "Kestrel is back." in await table.tap("Me", "Back", by=kestrel)
    await table.press(await table.refused("payday", "Kestrel", dice="3 3"), "Roster only")
    assert "no share of your own" in await table.tap("Me", "Away", "Back", by=kestrel)


async def test_whos_here_ticks_a_new_player_unless_a_character_is_unclaimed(table):
    await seat_kestrel(table)
    await table.do("character add", name="Cole")
    assert "Nothing was changed" in await table.tap("Warden", "Who's here", {})
    await table.do("undo")
    assert "Kestrel has a share." in await table.tap("Warden", "Who's here", {})


async def test_a_form_left_open_does_not_bring_back_a_player_who_has_gone_since(table):
    kestrel = await seat_kestrel(table)
    form = await table.tap("Warden", "Who's here")
    await table.tap("Me", "Away", by=kestrel)
    assert "Away: Brann and Kestrel." in await table.submit(form, here=["Ada", "Kestrel"])


async def test_another_role_unlists_those_who_played_by_the_old_one(table):
    role = table.guild.create_role("Crew")
    await table.aboard(role=role)
    await table.tap("Me", "Back", by=table.member("Holder", role))
    assert "no share of their own: **Holder**" in await table.do("crew edit", role=table.guild.create_role("New"))
    assert "**Ada and Brann each gain 3,000cr.**" in await table.do("payday", dice="3 3")


async def test_an_answer_is_remembered_when_the_bill_comes_up_short(table):
    await seat_kestrel(table)
    question, before = await table.refused("credits spend", "Kestrel", amount="900"), await table.export()
    short = await table.press(question, "Split 3 ways")
    assert await table.export() == before and "**3 ways**" in await table.tap("Warden")
    assert "900cr" in await table.press(short, "Paid from sheets")


async def test_payday_on_a_card_that_showed_another_number_of_ways_is_refused(table):
    await table.aboard()
    card = await table.tap("Warden")
    await table.tap("Me", "Away", by=table.player)
    refused = await table.press(card, "Payday")
    assert "Who shares has changed since" in refused and await table.each("credits") == [0, 0]
    assert "Brann gains" in await table.press(refused, "Payday")


async def test_the_pinned_console_names_an_absent_player_until_they_are_erased(table):
    kestrel = await seat_kestrel(table)
    table.env.bot.boards.gap = 0
    await table.say("crew board")
    await table.tap("Me", "Away", by=kestrel)

    def pinned():
        return next(text_of(message) for message in table.channel.history() if "Live" in text_of(message))

    assert "**Kestrel** · away" in pinned()
    await table.press(await table.say("privacy", by=kestrel), "Erase", by=kestrel)
    assert "Kestrel" not in pinned()


async def test_a_player_with_no_share_is_not_said_to_be_left_out_while_their_character_is_paid(table):
    kestrel = await seat_kestrel(table)
    await table.do("character add", name="Cole")
    await table.press(await table.refused("payday", "Kestrel", dice="3 3"), "Roster only")
    assert "**Claim** them and mark them away too" in await table.tap("Me", "Away", by=kestrel)
    assert "Kestrel" not in await table.do("payday", dice="3 3")


@pytest.mark.parametrize("answer", ["Split 3 ways", "Roster only"])
async def test_an_answer_applies_only_to_those_who_were_asked_about(table, answer):
    await table.aboard()
    await table.do("player add", user=table.stranger)
    question = await table.refused("payday", "Stranger", dice="3 3")
    await table.do("player remove", user=table.stranger)
    await table.do("player add", user=table.member("Kestrel"))
    assert "Who shares has changed" in await table.press(question, answer)
    await table.refused("payday", "Kestrel")


async def test_a_player_who_was_away_tonight_is_asked_about_again_if_they_might_play_an_unclaimed_character(table):
    await table.aboard()
    await table.do("character add", name="Cole")
    await table.do("player add", user=table.member("Kestrel"))
    await table.press(await table.say("payday"), "Away tonight")
    await table.tap("Warden", "Who's here", {"here": ["Ada", "Brann", "Cole", "Kestrel"]})
    await table.refused("payday", "**Kestrel** has no character")
