"""What a row of the Debt table leaves the Warden to invent, and naming its job or its agent."""

from dataclasses import replace
from typing import get_args

from bot.rules.actions.jobs import need_not_on_the_console
from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Stale
from bot.rules.state.crew import Crew
from bot.rules.state.model import SuggestionKey
from bot.rules.state.things import Condition, Job, JobRow, Matter, Thing
from bot.rules.tables.rows import DEBT, table
from bot.rules.text import TypedBrief, TypedName, TypedNote


def unnamed_row(crew: Crew, thing: Thing) -> str | None:
    """If the thing still waits for the Warden to invent it, return the key of its row's effect, such as "behest"."""
    match thing:
        case Job(for_creditor=True):
            return thing.unnamed_row or _job_row_called(crew, thing.title)
        case Matter(kind="nepotism" | "consolidation" as kind):
            return kind
        case Condition(kind="chaperone", note=None):
            return "chaperone"
    return None


def _job_row_called(crew: Crew, name: str) -> str | None:
    """Find the row by the name alone, for a job from an earlier release or one that has been given that name again."""
    for row in [*table(crew, "debt"), *DEBT]:
        if row.name == name and row.key in get_args(JobRow):
            return row.key
    return None


def _need_unnamed(crew: Crew, thing: Thing) -> None:
    if unnamed_row(crew, thing) is None:
        raise Stale


@request("name_job", "Job named")
class NameJob(Action):
    """Say what a creditor's job is. It keeps its worth."""

    describes = True

    title: TypedName
    brief: TypedBrief | None = None
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        job = game.target(game.crew.jobs, "open job")
        _need_unnamed(game.crew, job)
        need_not_on_the_console(game.crew, self.suggestion)
        brief = self.brief or job.brief
        game.put(replace(job, title=self.title, brief=brief, suggestion=self.suggestion, unnamed_row=None))
        game.crew = game.crew.having_used(self.suggestion)


@request("name_agent", "Agent named")
class NameAgent(Action):
    """Say who the creditor has sent as a Chaperone."""

    describes = True

    name: TypedName
    habit: TypedNote | None = None
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        chaperone = game.target(game.crew.conditions, "Chaperone")
        _need_unnamed(game.crew, chaperone)
        game.put(replace(chaperone, note=self.name, habit=self.habit))
        game.crew = game.crew.having_used(self.suggestion)
