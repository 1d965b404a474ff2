"""Jobs, Paydays and rewards."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.cogs.options import AtLeastOne, Brief, CrewName, Faces, Name, Reason, Score, Text, describe, suggesting_things
from bot.delivery.bot_base import Interaction
from bot.dispatch import submit
from bot.rules.actions.income import Payday
from bot.rules.actions.jobs import AddJob, DropJob, EditJob, FailJob, PayJob, ShadowJob, ShadowReward
from bot.rules.actions.rewards import UseReward, usable
from bot.rules.actions.warden import AddReward
from bot.rules.state.things import RewardKind
from bot.views.buttons.job_forms import BRIEF_HELP, WORTH_HELP

_JOBS = suggesting_things(lambda crew: crew.jobs)
_USABLE_REWARDS = suggesting_things(usable)
OpenJob = Transform[str, _JOBS]

_SHADOW = "It is shadow work, which pays in kind and lowers no Debt"
_WHICH = "An open job. If left out, the bot asks when any are listed"


class Jobs(commands.GroupCog, group_name="job", group_description="Work, priced in Debt"):
    @app_commands.command()
    @describe(title="What the job is", worth=WORTH_HELP, brief=BRIEF_HELP, shadow=f"{_SHADOW}. The default for outlaws")
    async def add(
        self,
        i: Interaction,
        title: Name,
        worth: Score,
        brief: Brief | None = None,
        shadow: bool | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: list a job on the console"""
        await submit(i, AddJob(title=title, worth=worth, brief=brief, shadow=shadow), crew, reason)

    @app_commands.command()
    @describe(job="Which job", title="A new title", worth=WORTH_HELP, brief=BRIEF_HELP, shadow=_SHADOW)
    async def edit(
        self,
        i: Interaction,
        job: OpenJob,
        title: Name | None = None,
        worth: Score | None = None,
        brief: Brief | None = None,
        shadow: bool | None = None,
        reason: Reason = None,
        crew: CrewName = None,
    ) -> None:
        """Warden: change a job's title, worth, brief or kind of pay"""
        await submit(i, EditJob(target=job, title=title, worth=worth, brief=brief, shadow=shadow), crew, reason)

    @app_commands.command()
    @describe(job="Which job", failed="The crew went, and failed. Any Chaperone goes home")
    async def drop(
        self, i: Interaction, job: OpenJob, failed: bool = False, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: take a job off the list, unpaid"""
        request = FailJob(target=job) if failed else DropJob(target=job)
        await submit(i, request, crew, reason)

    @app_commands.command()
    @describe(job=_WHICH, worth="In Debt. The job's own worth, or 1, if left out")
    async def pay(
        self,
        i: Interaction,
        job: OpenJob | None = None,
        worth: Score | None = None,
        reason: Reason = None,
        dice: Faces = (),
        crew: CrewName = None,
    ) -> None:
        """Warden: end a job. Debt falls by its worth, and the crew splits a Payday"""
        await submit(i, PayJob(target=job, worth=worth), crew, reason, dice)

    @app_commands.command()
    @describe(
        reward="What the employer pays with",
        job=_WHICH,
        worth="What it would be worth in Debt. The job's own worth, or 1, if left out",
        amount="For bribes: how far Outlaw falls, if not by the job's worth",
        payday="The crew bargained for a Payday too",
        note="What exactly the reward is",
    )
    async def shadow(
        self,
        i: Interaction,
        reward: ShadowReward,
        job: OpenJob | None = None,
        worth: Score | None = None,
        amount: AtLeastOne | None = None,
        payday: bool = False,
        note: Text | None = None,
        reason: Reason = None,
        dice: Faces = (),
        crew: CrewName = None,
    ) -> None:
        """Warden: end a job that pays in kind. Debt does not fall"""
        request = ShadowJob(reward=reward, target=job, worth=worth, amount=amount, payday=payday, note=note)
        await submit(i, request, crew, reason, dice)


class Paydays(commands.Cog):
    @app_commands.command()
    @describe()
    async def payday(self, i: Interaction, reason: Reason = None, dice: Faces = (), crew: CrewName = None) -> None:
        """Warden: grant 2d10 × 1,000cr with no job, as for trade or mining"""
        await submit(i, Payday(), crew, reason, dice)


class Rewards(commands.GroupCog, group_name="reward", group_description="What the crew holds"):
    @app_commands.command()
    @describe(reward="A held reward or a travel voucher")
    async def use(
        self, i: Interaction, reward: Transform[str, _USABLE_REWARDS], reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Use up a reward or a voucher"""
        await submit(i, UseReward(target=reward), crew, reason)

    @app_commands.command()
    @describe(kind="What sort of reward", note="What exactly it is")
    async def add(
        self, i: Interaction, kind: RewardKind, note: Text | None = None, reason: Reason = None, crew: CrewName = None
    ) -> None:
        """Warden: give the crew a reward to hold, with no job"""
        await submit(i, AddReward(kind=kind, note=note), crew, reason)
