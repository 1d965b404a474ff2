"""The bot asks where it could only guess, and its words agree with its books."""

import json

import discord
import pytest

from tests.helpers.table import text_of


async def test_two_crews_are_offered_by_name_and_the_action_carries_on(t):
    await t.open(debt=11)
    await t.open("Gannet", debt=11)
    question = await t.refused("debt add", "Which crew?", amount=1, dice="12", reason="Hull")
    assert question.labels == ["Gannet", "Tin Widow"]
    await t.restart()
    result = await t.press(question, "Gannet")
    assert all(words in result for words in ("Gannet", "Frozen", "Hull")) and question.labels == []
    assert [(await t.crew(name))["debt"] for name in ("Gannet", "Tin Widow")] == [12, 11]


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("crew status", {}, "### Gannet"),
        ("log", {}, "Crew registered"),
        ("crew export", {}, "Export of Gannet"),
        ("debtcheck", {"secret": True}, "until you reveal"),
        ("table edit", {"table": "debt", "roll": 3}, "For Gannet"),
        ("crew retire", {}, "Crew retired"),
        ("character add", {"name": "Oda", "credits": "3.000"}, "ambiguous"),
    ],
)
async def test_any_command_can_be_asked_which_crew(t, command, options, shown):
    await t.open()
    await t.open("Gannet")
    assert shown in await t.press(await t.refused(command, "Which crew?", **options), "Gannet")


async def test_a_home_channel_never_reaches_another_channels_crew(t):
    await t.open(debt=9)
    await t.open("Lark", debt=9, channel=t.guild.create_text_channel("lark"))
    await t.do("crew retire")
    lark = await t.export("Lark")
    for command, options in (("debt reduce", {"amount": 3}), ("crew retire", {}), ("crew board", {})):
        await t.refused(command, "**Tin Widow** is retired", **options)
    assert json.loads(await t.file())["crew"]["name"] == "Tin Widow"
    assert (await t.say("crew delete", by=t.admin)).modal["title"] == "Delete Tin Widow"
    assert await t.export("Lark") == lark
    await t.open("Successor")
    assert "Successor" in await t.do("crew status")
    assert "Tin Widow" in await t.do("crew restore")


async def test_a_crew_is_found_without_its_accents_unless_that_could_be_two(t):
    await t.open("São Brás")
    assert "São Brás" in await t.do("crew status", crew="sao bras")
    await t.open("Sáo-Bras")
    assert (await t.say("crew status", crew="sao bras")).labels == ["Sáo-Bras", "São Brás"]


async def test_questions_follow_one_another_with_the_same_dice(t):
    await t.open(debt=10)
    await t.do("player add", user=t.member("Second"))
    await t.do("character add", by=t.player, name="Oda")
    await t.do("job add", title="Heist", worth=4)
    split = await t.press(await t.refused("job pay", "Which job?", dice="5 5"), "Heist")
    paid = await t.press(split, "Split 2 ways")
    assert "Oda and Second each gain 5,000cr" in paid and "keeps theirs on their sheet" in paid
    assert (await t.each("credits"), (await t.crew())["debt"]) == ([5000], 6)


async def test_a_question_about_a_job_lapses_when_its_worth_changes(t):
    await t.open(debt=10)
    await t.do("job add", title="Heist", worth=4)
    question = await t.refused("job pay", "Which job?")
    await t.do("job edit", job="Heist", worth=1)
    assert "Job: Heist (worth 1) has changed" in await t.press(question, "Heist")


async def test_an_ambiguous_amount_is_offered_in_each_reading(t):
    await t.aboard(credits="3000")
    question = await t.refused("character edit", "ambiguous", name="Ada", credits="+1,500k")
    assert question.labels == ["1,500,000cr", "1,500cr"]
    await t.press(question, "1,500cr")
    await t.press(await t.tap("Me", "Spend", {"amount": "2.000"}, by=t.player), "2,000cr", by=t.player)
    assert await t.each("credits") == [2500, 3000]


@pytest.mark.parametrize(("bonus", "answer"), [("2000", "2cr"), ("2.000cr", "2cr and 2,000cr")])
async def test_the_answer_about_one_amount_leaves_an_equal_one_alone(t, bonus, answer):
    await t.open()
    await t.do("credits add", amount="5000")
    await t.press(
        await t.refused("contractor hire", "ambiguous", name="Cy", salary="2.000", bonus=bonus, loyalty=3), answer
    )
    crew = await t.crew()
    assert (crew["contractors"][0]["salary"], crew["purse"]) == (2, 3000)


async def test_an_admin_who_plays_answers_the_call_and_meets_the_hold(t):
    await t.open()
    await t.do("player add", user=t.admin)
    call = await t.do("callcheck", kind="debt")
    await t.do("debtcheck", by=t.admin)
    assert call.answers == []
    assert (await t.refused("debtcheck", "moments ago", by=t.admin)).labels == ["Roll again"]
    await t.do("outlaw add", by=t.admin, amount=1)


async def test_the_hold_knows_an_undone_check_and_a_fresh_call(t):
    await t.open()
    for between in (("undo", {}), ("callcheck", {"kind": "debt"}), ("undo", {"entry": 7})):
        await t.do("debtcheck", by=t.player)
        await t.do(between[0], **between[1])
    await t.do("debtcheck", by=t.player)


async def test_whatever_ends_a_condition_says_that_it_is_lifted(t):
    await t.open(debt=9)
    for command, options in (("job pay", {}), ("debt reduce", {"amount": 1}), ("debt set", {"value": 0}), ("undo", {})):
        await t.do("condition add", kind="lockdown")
        ended = await t.do(command, **options)
        assert "**Lockdown** is lifted" in ended and "⚠" not in ended


async def test_a_correction_can_be_counted_until_debt_moves_again(t):
    await t.open(debt=12)
    await t.do("debtcheck", dice="12")
    first, second = await t.do("debt set", value=11), await t.do("debt set", value=10)
    assert first.answers == [] and "Only the Warden" in await t.press(second, "Count as reduced", by=t.player)
    assert "**Frozen** is lifted" in await t.press(second, "Count as reduced")
    assert second.answers == []


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("debt set", {"value": 9}),
        ("outlaw set", {"value": 0}),
        ("credits set", {"amount": "0"}),
        ("character edit", {"name": "Ada", "stress": 2}),
        ("job edit", {"job": "Tow", "worth": 1}),
        ("crew edit", {"name": "Tin Widow"}),
        ("houserules", {"leave_cost": 1}),
        ("table reset", {"table": "debt"}),
    ],
)
async def test_an_edit_that_changes_nothing_is_refused_and_keeps_redo(t, command, options):
    await t.aboard(debt=9)
    await t.do("job add", title="Tow", worth=1)
    await t.do("outlaw add", amount=2)
    await t.do("undo")
    await t.refused(command, "would change nothing", **options)
    await t.do("redo")


async def test_a_row_saved_as_it_was_and_a_player_named_again_change_nothing(t):
    await t.aboard()
    assert "would change nothing" in await t.submit(await t.say("table edit", table="debt", roll=3))
    await t.refused("character edit", "would change nothing", name="Ada", player=t.player)


@pytest.mark.parametrize(
    ("command", "dice", "back", "again"),
    [
        ("debtcheck", "3", "takes that 1 Stress back off", "Everyone gains 1 Stress"),
        ("debtcheck", "17", "lowers Minimum Stress by 1", "Minimum Stress rises by 1"),
        ("payday", "2 2", "shares of the 4,000cr back off", "Split 4,000cr"),
    ],
)
async def test_undo_and_redo_say_what_to_do_on_the_sheets(t, command, dice, back, again):
    await t.open(debt=17)
    await t.do(command, dice=dice)
    assert back in await t.do("undo") and "~~ · undone" in await t.do("log")
    assert again in await t.do("redo") and "undone" not in await t.do("log")


async def test_removing_someone_who_can_still_roll_does_not_say_that_they_left(t):
    role = t.guild.create_role("Crew")
    holder = t.member("Holder", role)
    await t.open(role=role)
    for user, said in ((holder, "can still play"), (t.admin, "can still run it"), (t.stranger, "has left the crew")):
        await t.do("player add", user=user)
        assert said in await t.do("player remove", user=user)


async def test_buttons_go_however_their_thing_is_answered_and_a_ticket_can_be_paid(t):
    await t.open(outlaw=8)
    job, fine = await t.do("job add", title="Heist", worth=4), await t.do("outlawcheck", dice="3 7")
    status = await t.do("crew status")
    await t.restart()
    await t.do("job drop", job="Heist")
    assert job.answers == [] and "Heist" not in text_of(status.message)
    ticket = await t.press(fine, "Take ticket")
    assert (fine.answers, ticket.answers) == ([], ["Pay at office"])


async def test_a_menu_is_redrawn_so_that_the_same_option_can_be_picked_again(t):
    await t.open(debt=15)
    await t.do("contractor hire", name="Bo", salary="1", loyalty=30)
    for seen, label in ((await t.do("debtcheck", dice="15"), "Bo"), (await t.do("log"), "#1")):
        await t.choose(seen, label)
        assert any(r.method == "PATCH" and r.path.endswith(str(seen.message.id)) for r in t.env.http_requests)
    assert (await t.choose(await t.tap("Crew", "Log"), "#1")).source


async def test_a_mention_is_stored_as_a_name(t):
    role, hidden = t.guild.create_role("Pilots"), t.private_channel("plots")
    await t.open()
    people = f"<@{t.player.id}> <@!{t.stranger.id}> <@5> <@&{role.id}>"
    typed = f"{people} <#{t.channel.id}> <#{hidden.id}> <a:skull:99> </undo:7>"
    await t.do("outlaw add", amount=1, reason=typed)
    await t.tap("Crew", "Note", {"note": f"ask <@{t.warden.id}>"})
    saved = await t.export()
    assert saved["log"][-2]["reason"] == "@Player @Stranger @someone @Pilots #table #a-channel :skull: /undo"
    assert saved["crew"]["matters"][0]["note"] == "ask @Warden"


async def test_refusals_use_the_names_of_options(t):
    await t.open()
    await t.refused("houserules", "**stress\\_floors** must be at most 20", stress_floors="2 3 4 5 66")
    await t.refused("job add", "**title** cannot be blank", title="\u2063", worth=1)
    nameless = "crew.json", b'{"debt": 12}'
    await t.refused("crew import", "no **name**", by=t.admin, file=nameless)
    assert "`warden`" not in await t.refused("crew import", "Only a server admin", by=t.stranger, file=nameless)


async def test_a_crew_in_a_private_channel_is_shown_only_to_those_who_may_see_it(t):
    reader = t.member("Reader")
    home = t.private_channel("quiet", reader, t.warden, t.admin)
    await t.open()
    await t.open("Quiet Ones", channel=home, creditor="Okafor")
    for who, sees in ((t.stranger, False), (reader, True), (t.player, True), (t.admin, True)):
        assert ("Quiet Ones" in await t.suggestions("log", "crew", by=who)) == sees
        status = await t.say("crew status", by=who, crew="Quiet Ones")
        assert status.private and ("Okafor" in status) == sees
        listed = await t.do("crew list", by=who)
        assert "Quiet" not in listed and ("All that I can see" in listed.labels) == sees
    assert "Quiet Ones" in await t.press(await t.do("crew list"), "All")
    assert "Okafor" in await t.do("crew status", by=reader, where=home)
    assert "Tin Widow" in await t.do("crew status", by=t.stranger, where=t.guild.create_text_channel("lobby"))


@pytest.mark.parametrize(("kind", "listed"), [("public_thread", True), ("private_thread", False)])
async def test_a_crew_in_a_thread_is_as_public_as_the_thread(t, kind, listed):
    thread = await t.env.bot.get_channel(t.channel.id).create_thread(name="scene", type=discord.ChannelType[kind])
    await thread.add_user(discord.Object(t.admin.id))
    await t.env.settle()
    await t.open(channel=t.channel.threads[0])
    assert ("Tin Widow" in await t.say("crew list", by=t.stranger)) == listed


@pytest.mark.parametrize("way", ["leave", "demote", "erase"])
async def test_the_only_warden_is_asked_before_stepping_down(t, way):
    async def step():
        if way == "erase":
            return await t.press(await t.say("privacy"), "Erase")
        return (
            await t.say("player remove", user=t.warden)
            if way == "leave"
            else await t.say("player add", user=t.warden, warden=False)
        )

    await t.open()
    question = await step()
    assert question.private and "only Warden" in question
    await t.do("outlaw add", amount=1)
    await t.press(question, question.labels[0])
    await t.refused("outlaw add", "Ask a server admin", amount=1)
    for user in (t.warden, t.player):
        await t.do("player add", by=t.admin, user=user, warden=True)
    assert "only Warden" not in await step()


@pytest.mark.parametrize("way", ["player", "refusal", "card"])
async def test_a_player_who_was_erased_takes_their_character_back(t, way):
    await t.aboard(credits="3000")
    await t.press(await t.say("privacy", by=t.player), "Erase", by=t.player)
    await t.do("player add", user=t.player)
    if way == "player":
        await t.do("character edit", by=t.player, name="Ada", player=t.player)
    elif way == "refusal":
        await t.press(
            await t.refused("character edit", "Nobody plays", by=t.player, name="Ada", stress=5), "Claim", by=t.player
        )
    else:
        await t.tap("Me", "Claim Ada", by=t.player)
    await t.do("credits spend", by=t.player, amount="500", character="Ada")
    await t.refused("character edit", "Only the Warden", by=t.player, name="Brann", player=t.player)


async def test_erasing_reaches_a_question_that_names_the_person(t):
    await t.open()
    await t.open("Gannet")
    question = await t.refused("player remove", "Which crew?", user=t.player)
    await t.press(await t.say("privacy", by=t.player), "Erase", by=t.player)
    assert "expired" in await t.press(question, "Gannet")
