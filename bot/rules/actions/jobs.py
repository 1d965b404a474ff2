"""Work: paid in Debt, or from the shadows in kind."""

from dataclasses import replace
from typing import Literal

from bot.rules.actions.checks import turn_fines_into_tickets
from bot.rules.actions.debt import end_conditions, reduce_debt
from bot.rules.actions.income import pay_out
from bot.rules.actions.outlaw import reduce_outlaw
from bot.rules.actions.shares import Sharing
from bot.rules.actions.warden import drop
from bot.rules.engine.game import Action, Game
from bot.rules.engine.naming import ById, choices
from bot.rules.engine.request import MAX_OFFERS, Guard, Offer, Question, request
from bot.rules.refusal import Refusal, Stale
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.events import Noted
from bot.rules.state.model import Positive, Score, SuggestionKey, model
from bot.rules.state.things import Job, Reward, RewardKind, Until
from bot.rules.text import TypedBrief, TypedName, TypedNote

ShadowReward = Literal["bribes", "new_identity", RewardKind]

NEW_IDENTITY_OUTLAW = 5  # a new identity brings Outlaw down to this


def need_not_on_the_console(crew: Crew, suggestion: str | None) -> None:
    """Refuse a suggestion that is already an open job, as it is when two cards have shown the same one."""
    if suggestion and any(job.suggestion == suggestion for job in crew.jobs):
        raise Stale("That job is already on the console, so nothing changed.")


@request("add_job", "Job posted")
class AddJob(Action):
    title: TypedName
    worth: Score
    brief: TypedBrief | None = None
    shadow: bool | None = None  # if the Warden does not say, it is shadow work only for outlaws
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        need_not_on_the_console(game.crew, self.suggestion)
        shadow = self.shadow
        if shadow is None:
            shadow = game.crew.are_outlaws and not game.actor.replaying  # up to format 3, no job was shadow work
            game.log_as(replace(self, shadow=shadow))
        job = Job(
            id=game.new_id(),
            title=self.title,
            worth=self.worth,
            brief=self.brief,
            shadow=shadow,
            suggestion=self.suggestion,
        )
        game.add(job)
        game.crew = game.crew.having_used(self.suggestion)
        game.remind("lockdown", "assurance", "chaperone")
        game.remind_of_custody()


@request("edit_job", "Job edited")
class EditJob(Action):
    bookkeeping = True
    corrects = ("title", "worth")
    describes = True

    title: TypedName | None = None
    worth: Score | None = None
    brief: TypedBrief | None = None
    remove_brief: bool = False
    shadow: bool | None = None
    # Only in entries of format 4, when a new title with a new brief cut a job off from its suggestion and its catch.
    may_drop_the_suggestion: bool = False

    def apply(self, game: Game) -> None:
        job = game.target(game.crew.jobs, "open job")
        brief = None if self.remove_brief else self.brief or job.brief
        edited = replace(job, title=self.title or job.title, brief=brief)
        if self.shadow is not None:
            edited = replace(edited, shadow=self.shadow)
        if self.worth is not None:
            edited = replace(edited, worth=self.worth)
        if edited.title != job.title:
            edited = replace(edited, unnamed_row=None)
        if self.may_drop_the_suggestion and edited.title != job.title and edited.brief != job.brief:
            edited = replace(edited, suggestion=None)
        game.put(edited)


@request("drop_job", "Job dropped")
class DropJob(Action):
    def apply(self, game: Game) -> None:
        drop(game, game.target(game.crew.jobs, "open job"))


@model
class _EndJob(Action):
    """An action that ends a job that the crew went on: the target, or one that was never listed."""

    note: TypedNote | None = None
    unlisted: bool = False  # the Warden has said that it is none of the listed jobs

    def come_home(self, game: Game) -> None:
        """Do what the end of every job does, however it went."""
        game.remind("lockdown", "assurance")
        game.remind_of_custody()
        end_conditions(game, Until.JOB_DONE)
        turn_fines_into_tickets(game)

    def job(self, game: Game) -> Job | None:
        """Return the job that ends, or None for an unlisted one. If the Warden has not said which, ask."""
        if self.target is not None:
            return game.target(game.crew.jobs, "open job")
        if self.unlisted or not game.crew.jobs:
            game.log_as(replace(self, unlisted=True))  # so that a job which is listed later is never taken for this one
            return None
        raise self._which_job(game)

    def _which_job(self, game: Game) -> Question:
        jobs = choices(game.crew.jobs, lambda job: job.title_and_worth)
        shown = jobs[: MAX_OFFERS - 1]  # one button is kept for "Another job"
        offers = []
        for label, job in shown:
            this_job = replace(self, target=ById(id=job.id))
            offers.append(Offer(label, this_job, [Guard(on="amount", thing=job.id)]))
        offers.append(Offer("Another job", replace(self, unlisted=True)))
        advice = "These are the oldest. The console has them all." if len(jobs) > len(shown) else ""
        return Question("Which job?", advice=advice, offers=offers)


@request("fail_job", "Job failed")
class FailJob(_EndJob):
    """End a job that pays nothing, because the crew did not bring it off."""

    def apply(self, game: Game) -> None:
        job = self.job(game)
        if self.note:
            game.emit(Noted(note=self.note))
        game.remark("failed_job")
        if job:
            drop(game, job)
        self.come_home(game)


@model
class _FinishJob(_EndJob, Sharing):
    """An action that ends a job and pays for it."""

    worth: Score | None = None  # if set, this replaces the worth that the job was listed with

    def finish(self, game: Game, job: Job | None) -> int:
        """Take the job off the list, and return its worth."""
        if job:
            game.remove(job)
        self.come_home(game)
        if self.worth is not None:
            return self.worth
        return job.worth if job else 1


@request("pay_job", "Job done")
class PayJob(_FinishJob):
    """Finish a job for a Payday, and take its worth off the crew's Debt. A job worth 0 brings neither."""

    in_debt: bool = False  # the Warden has said to pay it so, though it is shadow work

    def apply(self, game: Game) -> None:
        job = self.job(game)
        if job and job.shadow and not self.in_debt and not game.actor.replaying:
            raise self._really_in_debt(job)
        if self.note:
            game.emit(Noted(note=self.note))
        worth = self.finish(game, job)
        if worth:
            pay_out(game, "payday")
            reduce_debt(game, worth)
        else:
            game.remark("unpaid_job")

    def _really_in_debt(self, job: Job) -> Question:
        in_debt = replace(self, target=ById(id=job.id), in_debt=True)
        return Question(
            "**{}** is shadow work, which pays in kind and lowers no Debt.",
            job.title,
            advice="To pick its reward, press **Job done** on the console. **Pay in Debt** pays it as any other job.",
            offers=[Offer("Pay in Debt", in_debt, [Guard(on="amount", thing=job.id)])],
        )


@request("shadow_job", "Shadow work done")
class ShadowJob(_FinishJob):
    """Finish a job that pays in kind, and lowers no Debt."""

    reward: ShadowReward
    amount: Positive | None = None  # how far bribes lower Outlaw, if not by the job's worth
    payday: bool = False  # the job brings a Payday as well

    def apply(self, game: Game) -> None:
        if self.amount and self.reward != "bribes":
            raise Refusal("`amount` is how far `bribes` lower Outlaw. For any other reward, put it in `note`.")
        worth = self.finish(game, self.job(game))
        if self.reward == "bribes":
            game.remark("bribes")
            reduce_outlaw(game, self.amount or worth)
        elif self.reward == "new_identity":
            game.remark("new_identity")
            game.crew = replace(game.crew, outlaw=min(game.crew.outlaw, NEW_IDENTITY_OUTLAW))
        else:
            game.add(Reward(id=game.new_id(), kind=self.reward, note=self.note))
        if self.note and self.reward in ("bribes", "new_identity"):
            game.emit(Noted(note=self.note))
        if self.payday:
            pay_out(game, "payday")


def ends_a_job(entry: Entry) -> bool:
    """Whether the crew came home from a job in that entry, having finished it or failed."""
    return entry.key in (PayJob.key, ShadowJob.key, FailJob.key)
