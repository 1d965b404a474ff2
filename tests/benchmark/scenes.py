"""The two crews that `every` times, and the states of play in which each command and button is to be found."""

from bot.service.story.evenings import MAX_ENTRIES
from tests.benchmark.checks import ADMIN, ask
from tests.wire.payloads import User

SECOND, NEWCOMER = User("second"), User("newcomer")

# Where the options in the table of permissions would be refused, or met with a question.
OPTIONS = {
    "player add": {"user": NEWCOMER},
    "player remove": {"user": SECOND},
    "crew import": {"file": b'{"name": "Other"}'},
    "credits spend": {"character": "Ada"},
    "contractor hire": {"name": "Nova"},
    "job edit": {"worth": 3},
    "job pay": {"job": "Tow"},
    "job shadow": {"job": "Tow"},
}
# What is typed into any form that asks for it.
TYPED = {
    "amount": "1", "name": "Nova", "title": "Salvage", "worth": "1", "salary": "500", "loyalty": "40", "port": "Tyr",
    "note": "Owes us", "letter": "Pay up.", "score": "12", "taken": "The loader", "text": "Sorry.", "stress": "5",
    "brief": "Bring gloves", "to": "Brann", "what": "Tow", "character": "Brann", "here": "Ada",
}  # fmt: skip


def check(track, dice):
    return f"{track}check", {"dice": dice}


def debt(value):
    return "debt set", {"value": value}


LOSES_THEIR_CHARACTER = [
    ("player add", {"user": ADMIN, "warden": False}),
    "Step down",
    ("crew status", {}),
    "Me",
    "Release",
]
# Each scene is a run of commands, in which a string presses that button on the last reply.
SCENES = [
    [("help", {})],
    [("rules", {"topic": "Debt table"})],
    [("privacy", {})],
    [("setup", {})],
    [*(("crew register", {"name": f"Crew {number}"}) for number in range(30)), ("crew list", {})],
    [("crew register", {"name": "Gannet"}), ("debtcheck", {})],
    [("log", {})],
    [("crew status", {})],
    [("job add", {"title": "Smuggle", "worth": 1, "shadow": True}), ("undo", {})],
    [("job add", {"title": "Smuggle", "worth": 1, "shadow": True})],
    [("reward add", {"kind": "lie_low"})],
    [("callcheck", {"kind": "debt"})],
    [("shoreleave start", {"class": "B", "port": "Prospero"})],
    [("character edit", {"name": "Ada", "away": True})],
    [("character remove", {"name": "Brann"}), "Died", "To the purse"],
    LOSES_THEIR_CHARACTER,
    [*LOSES_THEIR_CHARACTER, ("crew status", {}), "Me", "Away"],
    *([debt(20), check("debt", face)] for face in (1, 6, 8, 10, 14, 17, "18 3", 20)),
    [check("debt", 4)],
    [debt(20), check("debt", 8), "Suggest", "Use it"],
    *([check("outlaw", faces)] for faces in ("1 1", "6 1", 11)),
    [check("outlaw", "1 1"), "Take ticket"],
    [check("outlaw", 11), "Resist arrest"],
    [check("outlaw", 11), "Surrender"],
    [("outlaw add", {"amount": 10, "dice": 1})],
    [("condition add", {"kind": "frozen"})],
    [("table edit", {"table": "debt", "roll": 1})],
    [("debtcheck", {"secret": True})],
    [("crew delete", {})],
    [("crew retire", {})],
]


async def make_ordinary(bot):
    """Four characters, two contractors and a few things open. The admin plays Ada.

    Its last evening is as long as one can be.
    """
    for name, player in (("Ada", ADMIN), ("Brann", SECOND)):
        await ask(bot, 0, "character add", name=name, player=player, credits=50_000)
    for name in ("Cole", "Dov"):
        await ask(bot, 0, "character add", name=name, credits=50_000)
    for name in ("Bo", "Pike"):
        await ask(bot, 0, "contractor hire", name=name, salary=500, loyalty=40)
    for number in range(MAX_ENTRIES // 5):
        await ask(bot, 0, "debt add", amount=1, dice=20, reason=f"Repairs {number}")
        await ask(bot, 0, "credits spend", character="Ada", amount=100 + number)
        await ask(bot, 0, "debtcheck", dice=5)
        await ask(bot, 0, "job add", title=f"Run {number}", worth=1)
        await ask(bot, 0, "job pay", job=f"Run {number}")
    await bot.discord.submit(
        ADMIN, await ask(bot, 0, "table edit", table="debt", roll=2), name="Offer", text="Work.", effect=["opportunity"]
    )
    await ask(bot, 0, "outlaw set", value=15)
    await ask(bot, 0, "job add", title="Tow", worth=2, brief="A hulk is adrift")
    await ask(bot, 0, "reward add", kind="cargo", note="Ore")
    crew_card = await bot.discord.click(ADMIN, await ask(bot, 0, "crew status"), "Crew")
    await bot.discord.submit(ADMIN, await bot.discord.click(ADMIN, crew_card, "Note"), note="Owes us")


async def fill_to_the_limits(bot):
    """With the longest names. It leaves room for one more character and contractor, and for what a scene opens."""
    for number in range(25):
        await ask(bot, 0, "character add", name=f"Character {number}".ljust(60, "x"), credits=50_000)
    for number in range(27):
        await ask(bot, 0, "contractor hire", name=f"Contractor {number}".ljust(60, "x"), salary=500, loyalty=40)
    for number in range(193):
        await ask(bot, 0, "job add", title=f"Job {number}".ljust(60, "x"), worth=1, brief="x" * 300)
