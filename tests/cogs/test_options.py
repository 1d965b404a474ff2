from bot.client import DebtBot


async def test_discord_is_told_the_range_of_each_number():
    bot = DebtBot(services=None)
    await bot.add_cogs()
    ranges = {
        (command.qualified_name, option.name): (option.min_value, option.max_value)
        for command in bot.tree.walk_commands()
        for option in getattr(command, "parameters", ())
    }
    assert ranges["contractor hire", "loyalty"] == (0, 100)
    assert ranges["table edit", "roll"] == (1, 20)
    assert ranges["crew register", "debt"] == (0, 20)
    assert ranges["debt add", "amount"] == (1, None)
    assert ranges["crew register", "name"] == (1, 60)
