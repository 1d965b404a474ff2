"""Players with no character, and players by role."""

import json

from tests.helpers.table import text_of


async def seat_kestrel(t, **standing):
    await t.aboard(**standing)
    kestrel = t.member("Kestrel")
    await t.do("player add", user=kestrel)
    return kestrel


async def test_the_answer_outlasts_an_undo_and_a_restart(t):
    await seat_kestrel(t)
    question = await t.refused("payday", "Do they have a share?", dice="3 3")
    assert "Kestrel" in question
    assert "Kestrel has no share. **Who's here** changes that." in await t.press(question, "Roster only")
    await t.do("undo")
    await t.restart()
    await t.do("payday", dice="3 3")
    assert await t.each("credits") == [3000, 3000] and "No share: Kestrel" in await t.tap("Warden")


async def test_whos_here_and_me_decide_and_the_wardens_card_says_so(t):
    kestrel = await seat_kestrel(t, debt=5)
    assert "**2 ways**, or 3 with Kestrel" in await t.tap("Warden")
    card = await t.tap("Warden", "Who's here", {"here": ["Ada", "Kestrel"]})
    assert "Money splits **2 ways**.\nAway: Brann." in card
    assert "Back" in (await t.tap("Me", "Away", by=kestrel)).labels
    assert "Kestrel" in (anxiety := await t.do("debtcheck", dice="3")) and "left out" in anxiety
    await t.tap("Me", "Back", by=kestrel)
    assert "**Ada and Kestrel each gain 1,000cr.**" in await t.do("payday", dice="1 1")
    assert "Kestrel" not in json.dumps(await t.export()) + (await t.file(format="markdown")).decode()


async def test_a_player_by_role_is_listed_by_playing_and_unlisted_by_removal(t):
    role = t.guild.create_role("Crew")
    await t.aboard(role=role)
    holder = t.member("Holder", role)
    await t.do("payday", dice="1 1")
    t.will_roll(3, 3, 20)
    question = await t.refused("debt borrow", "Do they have a share?", by=holder, **{"for": "cash"})
    assert "Ada, Brann and Holder each gain 2,000cr" in await t.press(question, "Split 3 ways", by=holder)
    await t.do("player remove", user=holder)
    assert "Holder" not in await t.do("payday", dice="1 1")


async def test_a_character_who_returns_takes_the_place_of_their_players_sheet(t):
    await t.aboard()
    await t.press(await t.refused("character remove", "What became of", name="Brann"), "Died")
    mistake = await t.entries()
    await t.press(await t.refused("payday", "Do they have a share?", dice="3 3"), "Split 2 ways")
    assert "**Second takes 3,000cr off.**" in await t.do("undo", entry=mistake)
    assert await t.each("credits") == [3000, 3000]


async def test_with_no_roster_a_role_keeps_the_split_between_everyone_but_those_left_out(t):
    role = t.guild.create_role("Crew")
    await t.open(role=role)
    await t.tap("Me", "Back", by=t.member("Holder", role))
    await t.tap("Warden", "Who's here", {"here": ["Holder"]})
    for paid in (await t.do("payday", dice="1 1"), await t.tap("Warden", "Share out", {"amount": "2000"})):
        assert "Split 2,000cr between you" in paid and "Player is away" in paid


async def test_a_player_is_asked_about_afresh_when_the_character_that_roster_only_meant_has_gone(t):
    kestrel = await seat_kestrel(t)
    await t.do("character add", name="Cole")
    await t.press(await t.refused("payday", "Do they have a share?", dice="1 2"), "Roster only")
    await t.do("character edit", name="Cole", player=kestrel, credits="0")
    await t.press(await t.refused("character remove", "What became of", name="Cole"), "Died")
    await t.refused("payday", "Kestrel")


async def test_clearing_the_role_unlists_its_players_and_a_namesake_is_told_apart(t):
    role = t.guild.create_role("Crew")
    await t.aboard(role=role)
    await t.tap("Me", "Back", by=t.member("Ada", role))
    paid = await t.press(await t.refused("payday", "**Ada (player)** has no", dice="1 2"), "Split 3 ways")
    assert "Ada, Brann and Ada (player) each" in paid
    await t.do("crew edit", clear_role=True)
    assert "Ada and Brann each" in await t.do("payday", dice="1 2")


async def test_a_player_who_is_away_stays_away_when_their_character_dies(t):
    await t.aboard()
    await t.do("player add", user=t.stranger)
    await t.do("character add", name="Cole", player=t.stranger)
    await t.tap("Warden", "Who's here", {"here": ["Ada", "Brann"]})
    await t.tap("Warden", "More", "Remove a character", {"character": "Cole", "fate": "Died"})
    assert "**Ada and Brann each gain 3,000cr.**" in await t.do("payday", dice="3 3")


async def test_a_yes_lapses_when_an_unclaimed_character_appears_and_a_no_when_one_goes(t):
    await seat_kestrel(t)
    await t.press(await t.refused("payday", "Kestrel", dice="3 3"), "Split 3 ways")
    await t.do("character add", name="Cole")
    await t.press(await t.refused("payday", "Kestrel", dice="3 3"), "Roster only")
    await t.do("character add", name="Dov")
    assert "Kestrel" not in await t.do("payday", dice="2 2")
    await t.tap("Me", "Claim Cole", by=t.admin)
    await t.refused("payday", "Kestrel")


async def test_back_says_only_that_a_player_is_here(t):
    kestrel = await seat_kestrel(t)
    await t.tap("Me", "Away", by=kestrel)
    assert "Kestrel is back." in await t.tap("Me", "Back", by=kestrel)
    await t.press(await t.refused("payday", "Kestrel", dice="3 3"), "Roster only")
    assert "no share of your own" in await t.tap("Me", "Away", "Back", by=kestrel)


async def test_whos_here_ticks_a_new_player_unless_a_character_is_unclaimed(t):
    await seat_kestrel(t)
    await t.do("character add", name="Cole")
    assert "Nothing was changed" in await t.tap("Warden", "Who's here", {})
    await t.do("undo")
    assert "Kestrel has a share." in await t.tap("Warden", "Who's here", {})


async def test_a_form_left_open_does_not_bring_back_a_player_who_has_gone_since(t):
    kestrel = await seat_kestrel(t)
    form = await t.tap("Warden", "Who's here")
    await t.tap("Me", "Away", by=kestrel)
    assert "Away: Brann and Kestrel." in await t.submit(form, here=["Ada", "Kestrel"])


async def test_another_role_unlists_those_who_played_by_the_old_one(t):
    role = t.guild.create_role("Crew")
    await t.aboard(role=role)
    await t.tap("Me", "Back", by=t.member("Holder", role))
    assert "no share of their own: **Holder**" in await t.do("crew edit", role=t.guild.create_role("New"))
    assert "**Ada and Brann each gain 3,000cr.**" in await t.do("payday", dice="3 3")


async def test_an_answer_is_remembered_when_the_bill_comes_up_short(t):
    await seat_kestrel(t)
    question, before = await t.refused("credits spend", "Kestrel", amount="900"), await t.export()
    short = await t.press(question, "Split 3 ways")
    assert await t.export() == before and "**3 ways**" in await t.tap("Warden")
    assert "900cr" in await t.press(short, "Paid from sheets")


async def test_payday_on_a_card_that_showed_another_number_of_ways_is_refused(t):
    await t.aboard()
    card = await t.tap("Warden")
    await t.tap("Me", "Away", by=t.player)
    refused = await t.press(card, "Payday")
    assert "Who shares has changed since" in refused and await t.each("credits") == [0, 0]
    assert "Brann gains" in await t.press(refused, "Payday")


async def test_the_pinned_console_names_an_absent_player_until_they_are_erased(t):
    kestrel = await seat_kestrel(t)
    t.env.bot.boards.gap = 0
    await t.say("crew board")
    await t.tap("Me", "Away", by=kestrel)

    def pinned():
        return next(text_of(message) for message in t.channel.history() if "Live" in text_of(message))

    assert "**Kestrel** · away" in pinned()
    await t.press(await t.say("privacy", by=kestrel), "Erase", by=kestrel)
    assert "Kestrel" not in pinned()


async def test_a_player_with_no_share_is_not_said_to_be_left_out_while_their_character_is_paid(t):
    kestrel = await seat_kestrel(t)
    await t.do("character add", name="Cole")
    await t.press(await t.refused("payday", "Kestrel", dice="3 3"), "Roster only")
    assert "**Claim** them and mark them away too" in await t.tap("Me", "Away", by=kestrel)
    assert "Kestrel" not in await t.do("payday", dice="3 3")
