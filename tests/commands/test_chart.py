"""`/crew chart`."""

import io
import json

from PIL import Image


async def test_the_chart_draws_any_name_and_describes_itself(table):
    await table.open(r"$\frac{$ 船", debt=12)
    await table.do("crew chart")
    await table.do("crew edit", name=r"$\frac{$")
    await table.submit(await table.say("table edit", table="debt", roll=5), name="$x^$", text="T", effect="None")
    for face in ("5", "3"):
        await table.do("debtcheck", dice=face)
    await table.do("undo")
    (picture,) = (await table.do("crew chart", by=table.stranger)).message.attachments
    assert picture.description.endswith("with 1 failed check. Latest: $x^$.")
    assert Image.open(io.BytesIO(await picture.read())).size == (1200, 990)


async def test_a_long_log_is_charted(table):
    check = [
        {"type": "checked", "track": "debt", "score": 9, "faces": [3], "kept": 3},
        {"type": "drawn", "track": "debt", "name": "Anxiety", "text": "T"},
    ]
    log = [{"debt": n % 21, "outlaw": 2, "events": check} for n in range(2000)]
    await table.do("crew import", by=table.admin, file=("a.json", json.dumps({"name": "A", "log": log}).encode()))
    assert "2,000 failed checks" in await table.do("crew chart")
