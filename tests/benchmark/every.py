"""Every command, button and form, beside a check on the same crew.

The table of permissions says what there is to time. Each scene is played, and every button that it leads to is
followed, until each has been seen to work.
"""

from collections import deque
from functools import partial
from statistics import median

from bot.views.buttons.catalog import BUTTONS
from tests.benchmark import scenes
from tests.benchmark.checks import ADMIN, ENTRIES, ask, running
from tests.benchmark.snapshot import Snapshot
from tests.helpers.permissions import COMMANDS, OTHER_TAPS, TAPS
from tests.wire.limits import components, parts
from tests.wire.payloads import snowflake

REPEATS = 5
MOST_CHECKS = 5  # that anything outside the workers may take, on the ordinary crew
IN_A_WORKER = {
    "/crew chart", "/crew export", "/crew import", "read:chart", "statement", "show_statement", "tally",
    "delete, submitted",
}  # fmt: skip
MAKE_NO_ENTRY = {"pin", "special"}
PRIVATE_COMMANDS = {"help", "rules", "privacy", "setup", "crew export", "crew board", "character remove"}


def name_of(verb, *arguments):
    """Three verbs lead to several cards or pages, which are timed apart."""
    return f"{verb}:{arguments[0]}" if verb in ("open", "card", "read") else verb


def name_of_control(control):
    verb, _crew, *arguments = control["custom_id"].split(":")
    return name_of(verb, *arguments)


def answers_to(form, crew_name):
    answers = {}
    for field in (part for part in parts(form) if "custom_id" in part):
        name = field["custom_id"]
        if options := field.get("options"):
            preselected = [option["value"] for option in options if option.get("default")]
            answers[name] = preselected[:1] or [options[0]["value"]]
        elif form["custom_id"].startswith("delete"):
            answers[name] = crew_name
        elif field.get("required", True) or name in ("stress", "brief"):
            answers[name] = scenes.TYPED.get(name, "")
    return answers


class Timer:
    def __init__(self, bot):
        self.bot, self.discord, self.channel = bot, bot.discord, bot.discord.channels[0]
        self.start = Snapshot(bot.folder / "books.db")
        self.times = {}  # by name
        self.checks = []
        self.untimed = {name_of(*tap.split(":")) for tap in TAPS} | OTHER_TAPS | {f"/{name}" for name in COMMANDS}

    async def play(self, scene):
        for _ in range(REPEATS):
            self.start.restore()
            self.checks.append((await ask(self.bot, dice=20)).took)
        self.start.restore()
        reply = None
        for step in scene:
            if isinstance(step, str):
                reply = await self.discord.click(ADMIN, reply, step)
            else:
                reply = await self.discord.slash(ADMIN, self.channel, step[0], **step[1])
        self.state = Snapshot(self.start.path)
        await self.time_the_buttons_under(reply, await self.discord.slash(ADMIN, self.channel, "crew status"))
        await self.time_the_commands()

    async def time_the_buttons_of_no_scene(self):
        """One is only on messages from older releases, and the other needs a role. Each borrows a job's arguments."""
        self.start.restore()
        self.state = self.start
        console = await ask(self.bot, 0, "crew status")
        while not (
            jobs := [one for one in components(console.messages[0]) if one.get("label", "").startswith("Job done")]
        ):
            console = await self.discord.click(ADMIN, console, "Next")
        for verb in ("dismiss", "admins_only"):
            custom_id = jobs[0]["custom_id"].replace("job_done", verb)
            await self.time_the_button(verb, console.messages[0], jobs[0] | {"custom_id": custom_id})

    async def time(self, name, request):
        """The first use has been made already, so these are warm."""
        times = []
        for _ in range(REPEATS):
            self.state.restore()
            times.append((await request()).took)
        self.times[name] = median(times)
        self.untimed.discard(name)

    async def time_the_commands(self):
        for command, (_, options) in COMMANDS.items():
            if f"/{command}" not in self.untimed:
                continue
            options = options | scenes.OPTIONS.get(command, {})
            request = partial(self.discord.slash, ADMIN, self.channel, command, **options)
            self.state.restore()
            reply = await request()
            if reply.modal or not reply.private or command in PRIVATE_COMMANDS:
                await self.time(f"/{command}", request)

    async def time_the_buttons_under(self, *replies):
        to_visit, seen = deque(replies), set()
        while to_visit:
            reply = to_visit.popleft()
            if reply.modal:
                await self.time_the_form(reply.modal["custom_id"].split(":")[0], reply)
            for message in reply.messages:
                for control in components(message):
                    if "custom_id" not in control or control.get("disabled"):
                        continue
                    name = name_of_control(control)
                    # A page of the console is followed by its number, since each has other things on it.
                    place = control["custom_id"] if name == "status" else name
                    leads_on = name.startswith(("open", "card", "status", "suggest"))
                    if place not in seen and (name in self.untimed or leads_on):
                        seen.add(place)
                        to_visit += await self.time_the_button(name, message, control)

    async def time_the_button(self, name, message, control):
        """Returns the reply, if it has further buttons for the crew as it stands."""
        picked = scenes.NEWCOMER if name == "players" else None

        def request():
            as_if_new = message | {"id": str(snowflake())}  # the bot remembers which pages it has shown the table
            return self.discord.tap(ADMIN, self.channel, as_if_new, control, picked)

        self.state.restore()
        reply = await request()
        has_changed = self.state.entries_added()
        has_worked = await self.time_the_form(name, reply) if reply.modal else self.has_worked(name)
        if has_worked and name in self.untimed:
            await self.time(name, request)
        return [] if has_changed or reply.modal else [reply]

    async def time_the_form(self, name, opened):
        """Returns whether submitting it worked."""
        request = partial(self.discord.submit, ADMIN, opened, **answers_to(opened.modal, "Crew"))
        self.state.restore()
        await request()
        if not self.has_worked(name):
            return False
        await self.time(f"{name}, submitted", request)
        if opened.source is None:  # a command opened it, so there is no button to time
            self.untimed.discard(name)
        return True

    def has_worked(self, name):
        """A refusal is quick, and must not be timed in place of the real thing."""
        must_make_an_entry = name in BUTTONS and name not in MAKE_NO_ENTRY
        return self.state.entries_added() > 0 or not must_make_an_entry

    def print_the_slowest(self, title):
        """Returns the highest ratio to a check."""
        check = median(self.checks)
        print(f"{title}: {len(self.times)} timed, and a check takes {1000 * check:.1f} ms")
        answered_here = {name: took for name, took in self.times.items() if name not in IN_A_WORKER}
        for name in sorted(answered_here, key=answered_here.get, reverse=True)[:10]:
            print(f"  {name}: {1000 * self.times[name]:.1f} ms, ratio {self.times[name] / check:.1f}")
        in_a_worker = sorted(self.times.keys() & IN_A_WORKER, key=self.times.get, reverse=True)
        print("  in a worker:", ", ".join(f"{name} {self.times[name]:.2f} s" for name in in_a_worker))
        return max(answered_here.values()) / check


async def time_a_crew(entries, *preparations):
    async with running(1, entries) as bot:
        for prepare in preparations:
            await prepare(bot)
        timer = Timer(bot)
        for scene in scenes.SCENES:
            await timer.play(scene)
        await timer.time_the_buttons_of_no_scene()
        assert "Traceback" not in bot.log, bot.log
    return timer


async def every_command_and_tap():
    ordinary = await time_a_crew(ENTRIES, scenes.make_ordinary)
    worst = ordinary.print_the_slowest("An ordinary crew")
    largest = await time_a_crew(10 * ENTRIES, scenes.make_ordinary, scenes.fill_to_the_limits)
    largest.print_the_slowest("A crew at every limit")
    never_timed = sorted(ordinary.untimed & largest.untimed)  # a few buttons are shown to only one size of crew
    if never_timed:
        print("No scene has a working:", ", ".join(never_timed))
    return worst <= MOST_CHECKS and not never_timed
