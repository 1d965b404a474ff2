from bot.ui.rulebook import TOPICS


async def test_help_gives_each_person_their_next_step(t):
    assert "Ask a server admin" in await t.say("help", by=t.stranger)
    assert "Run `/crew register`" in await t.say("help", by=t.admin)
    await t.open()
    assert "Type `/debtcheck`" in await t.say("help", by=t.player)
    newcomer = await t.say("help", by=t.stranger)
    assert newcomer.private and "/player add" in newcomer and "Jack Shirai" in newcomer
    practice = await t.press(newcomer, "Try a practice roll", by=t.stranger)
    assert practice.private and "against Debt 12" in practice


async def test_rules_mark_what_the_crew_can_roll(t):
    assert "Termination" in await t.say("rules")
    await t.open(debt=12, outlaw=6)
    rules = await t.say("rules")
    marks = "● `12` **Frozen**", "○ `13` **Best Before**", "● `6–10` **Bribe**", "○ `11–15`"
    assert rules.private and all(mark in rules for mark in marks)
    assert "unusual activity" in await t.say("rules", topic="frozen")
    assert "no topic" in await t.say("rules", topic="warp")


async def test_every_topic_opens(t):
    rules = await t.say("rules")
    for topic, text in TOPICS.items():
        assert text in await t.say("rules", topic=topic)
    assert "repossession squad" in await t.choose(rules, "Debt table")
