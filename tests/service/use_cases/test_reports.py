from bot.rules.actions.house import SetHouseRules
from bot.rules.actions.quiet import StepStress
from bot.rules.actions.roster import AddCharacter
from bot.service.requests import Register, Undo
from bot.service.use_cases import reports


async def test_a_crew_was_last_played_at_its_last_action_undo_or_tap_and_not_its_last_setting(books):
    async def is_play(request):
        books.services.clock.now += 60
        await books.do(request)
        return (await books.record()).played_at == books.services.clock.now

    assert not await is_play(Register(name="Tin Widow"))
    assert await is_play(AddCharacter(name="Ada"))
    assert await is_play(StepStress(target="Ada", by=1))
    assert await is_play(Undo())
    assert not await is_play(SetHouseRules(changes={"pings": True}))

    books.services.clock.now += 1
    await books.do(Register(name="Zephyr"))
    idle = await reports.longest_idle(books.ctx())
    assert [(one.listing.name, one.wardens, one.registered_at) for one in idle] == [
        ("Tin Widow", ["Admin"], None),
        ("Zephyr", ["Admin"], books.services.clock.now),
    ]
