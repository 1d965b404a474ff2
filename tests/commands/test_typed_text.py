"""What people type is never taken for markup."""

import pytest


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[a](http://x.io) [b](c)", r"\[a\](http\://x.io) \[b\](c)"),
        ("@everyone <t:1:R>", "@\u200beveryone \\<t\\:1\\:R\\>"),
        ("# **big** ||{0}||", r"\# \*\*big\*\* \|\|{0}\|\|"),
        ("`/undo`", r"\`/undo\`"),
        ("1. `x`\\", "1\\. \\`x\\`\\\\"),
    ],
)
async def test_what_people_type_stays_text(table, typed, shown):
    await table.open(debt=5)
    assert shown in await table.do("crew edit", creditor=typed, reason=typed)
    assert shown in await table.do("crew status")
    assert shown in await table.do("log")
    await table.refused("crew status", shown, crew=typed)
    assert (await table.crew())["creditor"] == typed
