"""The bot asks where it could only guess, and its words agree with its books."""

import json

import discord
import pytest

from tests.helpers.table import text_of


async def test_two_crews_are_offered_by_name_and_the_action_carries_on(table):
    await table.open(debt=11)
    await table.open("Gannet", debt=11)
    question = await table.refused("debt add", "Which crew?", amount=1, dice="12", reason="Hull")
    assert question.labels == ["Gannet", "Tin Widow"]
    await table.restart()
    result = await table.press(question, "Gannet")
    assert all(words in result for words in ("Gannet", "Frozen", "Hull")) and question.labels == []
    assert [(await table.crew(name))["debt"] for name in ("Gannet", "Tin Widow")] == [12, 11]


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
async def test_any_command_can_be_asked_which_crew(table, command, options, shown):
    await table.open()
    await table.open("Gannet")
    assert shown in await table.press(await table.refused(command, "Which crew?", **options), "Gannet")


async def test_a_home_channel_never_reaches_another_channels_crew(table):
    await table.open(debt=9)
    await table.open("Lark", debt=9, channel=table.guild.create_text_channel("lark"))
    await table.do("crew retire")
    lark = await table.export("Lark")
    for command, options in (("debt reduce", {"amount": 3}), ("crew retire", {}), ("crew board", {})):
        await table.refused(command, "**Tin Widow** is retired", **options)
    assert json.loads(await table.file())["crew"]["name"] == "Tin Widow"
    assert (await table.say("crew delete", by=table.admin)).modal["title"] == "Delete Tin Widow"
    assert await table.export("Lark") == lark
    await table.open("Successor")
    assert "Successor" in await table.do("crew status")
    assert "Tin Widow" in await table.do("crew restore")


async def test_a_crew_is_found_without_its_accents_unless_that_could_be_two(table):
    await table.open("São Brás")
    assert "São Brás" in await table.do("crew status", crew="sao bras")
    await table.open("Sáo-Bras")
    assert (await table.say("crew status", crew="sao bras")).labels == ["Sáo-Bras", "São Brás"]


async def test_questions_follow_one_another_with_the_same_dice(table):
    await table.open(debt=10)
    await table.do("player add", user=table.member("Second"))
    await table.do("character add", by=table.player, name="Oda")
    await table.do("job add", title="Heist", worth=4)
    split = await table.press(await table.refused("job pay", "Which job?", dice="5 5"), "Heist")
    paid = await table.press(split, "Split 2 ways")
    assert "Oda and Second each gain 5,000cr" in paid and "keeps theirs on their sheet" in paid
    assert (await table.each("credits"), (await table.crew())["debt"]) == ([5000], 6)


async def test_a_question_about_a_job_lapses_when_its_worth_changes(table):
    await table.open(debt=10)
    await table.do("job add", title="Heist", worth=4)
    question = await table.refused("job pay", "Which job?")
    await table.do("job edit", job="Heist", worth=1)
    assert "Job: Heist (worth 1) has changed" in await table.press(question, "Heist")


async def test_an_ambiguous_amount_is_offered_in_each_reading(table):
    await table.aboard(credits="3000")
    question = await table.refused("character edit", "ambiguous", name="Ada", credits="+1,500k")
    assert question.labels == ["1,500,000cr", "1,500cr"]
    await table.press(question, "1,500cr")
    await table.press(await table.tap("Me", "Spend", {"amount": "2.000"}, by=table.player), "2,000cr", by=table.player)
    assert await table.each("credits") == [2500, 3000]


@pytest.mark.parametrize(("bonus", "answer"), [("2000", "2cr"), ("2.000cr", "2cr and 2,000cr")])
async def test_the_answer_about_one_amount_leaves_an_equal_one_alone(table, bonus, answer):
    await table.open()
    await table.do("credits add", amount="5000")
    await table.press(
        await table.refused("contractor hire", "ambiguous", name="Cy", salary="2.000", bonus=bonus, loyalty=3), answer
    )
    crew = await table.crew()
    assert (crew["contractors"][0]["salary"], crew["purse"]) == (2, 3000)


async def test_an_admin_who_plays_answers_the_call_and_meets_the_hold(table):
    await table.open()
    await table.do("player add", user=table.admin)
    call = await table.do("callcheck", kind="debt")
    await table.do("debtcheck", by=table.admin)
    assert call.answers == []
    assert (await table.refused("debtcheck", "moments ago", by=table.admin)).labels == ["Roll again"]
    await table.do("outlaw add", by=table.admin, amount=1)


async def test_the_hold_knows_an_undone_check_and_a_fresh_call(table):
    await table.open()
    for between in (("undo", {}), ("callcheck", {"kind": "debt"}), ("undo", {"entry": 7})):
        await table.do("debtcheck", by=table.player)
        await table.do(between[0], **between[1])
    await table.do("debtcheck", by=table.player)


async def test_whatever_ends_a_condition_says_that_it_is_lifted(table):
    await table.open(debt=9)
    for command, options in (("job pay", {}), ("debt reduce", {"amount": 1}), ("debt set", {"value": 0}), ("undo", {})):
        await table.do("condition add", kind="lockdown")
        ended = await table.do(command, **options)
        assert "**Lockdown** is lifted" in ended and "⚠" not in ended


async def test_a_correction_can_be_counted_until_debt_moves_again(table):
    await table.open(debt=12)
    await table.do("debtcheck", dice="12")
    first, second = await table.do("debt set", value=11), await table.do("debt set", value=10)
    assert first.answers == [] and "Only the Warden" in await table.press(second, "Count as reduced", by=table.player)
    assert "**Frozen** is lifted" in await table.press(second, "Count as reduced")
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
async def test_an_edit_that_changes_nothing_is_refused_and_keeps_redo(table, command, options):
    await table.aboard(debt=9)
    await table.do("job add", title="Tow", worth=1)
    await table.do("outlaw add", amount=2)
    await table.do("undo")
    await table.refused(command, "would change nothing", **options)
    await table.do("redo")


async def test_a_row_saved_as_it_was_and_a_player_named_again_change_nothing(table):
    await table.aboard()
    assert "would change nothing" in await table.submit(await table.say("table edit", table="debt", roll=3))
    await table.refused("character edit", "would change nothing", name="Ada", player=table.player)


@pytest.mark.parametrize(
    ("command", "dice", "back", "again"),
    [
        ("debtcheck", "3", "takes that 1 Stress back off", "Everyone gains 1 Stress"),
        ("debtcheck", "17", "lowers Minimum Stress by 1", "Minimum Stress rises by 1"),
        ("payday", "2 2", "shares of the 4,000cr back off", "Split 4,000cr"),
    ],
)
async def test_undo_and_redo_say_what_to_do_on_the_sheets(table, command, dice, back, again):
    await table.open(debt=17)
    await table.do(command, dice=dice)
    assert back in await table.do("undo") and "~~ · undone" in await table.do("log")
    assert again in await table.do("redo") and "undone" not in await table.do("log")


async def test_removing_someone_who_can_still_roll_does_not_say_that_they_left(table):
    role = table.guild.create_role("Crew")
    holder = table.member("Holder", role)
    await table.open(role=role)
    for user, said in (
        (holder, "can still play"),
        (table.admin, "can still run it"),
        (table.stranger, "has left the crew"),
    ):
        await table.do("player add", user=user)
        assert said in await table.do("player remove", user=user)


async def test_buttons_go_however_their_thing_is_answered_and_a_ticket_can_be_paid(table):
    await table.open(outlaw=8)
    job, fine = await table.do("job add", title="Heist", worth=4), await table.do("outlawcheck", dice="3 7")
    status = await table.do("crew status")
    await table.restart()
    await table.do("job drop", job="Heist")
    assert job.answers == [] and "Heist" not in text_of(status.message)
    ticket = await table.press(fine, "Take ticket")
    assert (fine.answers, ticket.answers) == ([], ["Pay at office"])


async def test_a_menu_is_redrawn_so_that_the_same_option_can_be_picked_again(table):
    await table.open(debt=15)
    await table.do("contractor hire", name="Bo", salary="1", loyalty=30)
    for seen, label in ((await table.do("debtcheck", dice="15"), "Bo"), (await table.do("log"), "#1")):
        await table.choose(seen, label)
        assert any(r.method == "PATCH" and r.path.endswith(str(seen.message.id)) for r in table.env.http_requests)
    assert (await table.choose(await table.tap("Crew", "Log"), "#1")).source


async def test_a_mention_is_stored_as_a_name(table):
    role, hidden = table.guild.create_role("Pilots"), table.private_channel("plots")
    await table.open()
    people = f"<@{table.player.id}> <@!{table.stranger.id}> <@5> <@&{role.id}>"
    typed = f"{people} <#{table.channel.id}> <#{hidden.id}> <a:skull:99> </undo:7>"
    await table.do("outlaw add", amount=1, reason=typed)
    await table.tap("Crew", "Note", {"note": f"ask <@{table.warden.id}>"})
    saved = await table.export()
    assert saved["log"][-2]["reason"] == "@Player @Stranger @someone @Pilots #table #a-channel :skull: /undo"
    assert saved["crew"]["matters"][0]["note"] == "ask @Warden"


async def test_refusals_use_the_names_of_options(table):
    await table.open()
    await table.refused("houserules", "**stress\\_floors** must be at most 20", stress_floors="2 3 4 5 66")
    await table.refused("job add", "**title** cannot be blank", title="\u2063", worth=1)
    nameless = "crew.json", b'{"debt": 12}'
    await table.refused("crew import", "no **name**", by=table.admin, file=nameless)
    assert "`warden`" not in await table.refused("crew import", "Only a server admin", by=table.stranger, file=nameless)


async def test_a_crew_in_a_private_channel_is_shown_only_to_those_who_may_see_it(table):
    reader = table.member("Reader")
    home = table.private_channel("quiet", reader, table.warden, table.admin)
    await table.open()
    await table.open("Quiet Ones", channel=home, creditor="Okafor")
    for who, sees in ((table.stranger, False), (reader, True), (table.player, True), (table.admin, True)):
        assert ("Quiet Ones" in await table.suggestions("log", "crew", by=who)) == sees
        status = await table.say("crew status", by=who, crew="Quiet Ones")
        assert status.private and ("Okafor" in status) == sees
        listed = await table.do("crew list", by=who)
        assert "Quiet" not in listed and ("All that I can see" in listed.labels) == sees
    assert "Quiet Ones" in await table.press(await table.do("crew list"), "All")
    assert "Okafor" in await table.do("crew status", by=reader, where=home)
    assert "Tin Widow" in await table.do(
        "crew status", by=table.stranger, where=table.guild.create_text_channel("lobby")
    )


@pytest.mark.parametrize(("kind", "listed"), [("public_thread", True), ("private_thread", False)])
async def test_a_crew_in_a_thread_is_as_public_as_the_thread(table, kind, listed):
    thread = await table.env.bot.get_channel(table.channel.id).create_thread(
        name="scene", type=discord.ChannelType[kind]
    )
    await thread.add_user(discord.Object(table.admin.id))
    await table.env.settle()
    await table.open(channel=table.channel.threads[0])
    assert ("Tin Widow" in await table.say("crew list", by=table.stranger)) == listed


@pytest.mark.parametrize("way", ["leave", "demote", "erase"])
async def test_the_only_warden_is_asked_before_stepping_down(table, way):
    async def step():
        if way == "erase":
            return await table.press(await table.say("privacy"), "Erase")
        return (
            await table.say("player remove", user=table.warden)
            if way == "leave"
            else await table.say("player add", user=table.warden, warden=False)
        )

    await table.open()
    question = await step()
    assert question.private and "only Warden" in question
    await table.do("outlaw add", amount=1)
    await table.press(question, question.labels[0])
    await table.refused("outlaw add", "Ask a server admin", amount=1)
    for user in (table.warden, table.player):
        await table.do("player add", by=table.admin, user=user, warden=True)
    assert "only Warden" not in await step()


@pytest.mark.parametrize("way", ["player", "refusal", "card"])
async def test_a_player_who_was_erased_takes_their_character_back(table, way):
    await table.aboard(credits="3000")
    await table.press(await table.say("privacy", by=table.player), "Erase", by=table.player)
    await table.do("player add", user=table.player)
    if way == "player":
        await table.do("character edit", by=table.player, name="Ada", player=table.player)
    elif way == "refusal":
        await table.press(
            await table.refused("character edit", "Nobody plays", by=table.player, name="Ada", stress=5),
            "Claim",
            by=table.player,
        )
    else:
        await table.tap("Me", "Claim Ada", by=table.player)
    await table.do("credits spend", by=table.player, amount="500", character="Ada")
    await table.refused("character edit", "Only the Warden", by=table.player, name="Brann", player=table.player)


async def test_erasing_reaches_a_question_that_names_the_person(table):
    await table.open()
    await table.open("Gannet")
    question = await table.refused("player remove", "Which crew?", user=table.player)
    await table.press(await table.say("privacy", by=table.player), "Erase", by=table.player)
    assert "expired" in await table.press(question, "Gannet")
