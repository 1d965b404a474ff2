"""What a row of the Debt table leaves the Warden to invent, and naming its job or its agent."""

from dataclasses import replace

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import request
from bot.rules.refusal import Stale
from bot.rules.state.crew import Crew
from bot.rules.state.model import SuggestionKey
from bot.rules.state.things import Condition, Job, Matter, Thing
from bot.rules.tables.rows import DEBT, table
from bot.rules.text import TypedBrief, TypedName, TypedNote

_ROWS_WITH_A_JOB = ("behest", "opportunity", "extortion")


def unnamed_row(crew: Crew, thing: Thing) -> str | None:
    """If the thing still waits for the Warden to invent it, return the key of its row's effect, such as "behest"."""
    match thing:
        case Job(for_creditor=True, title=title):
            return _job_row_called(crew, title)
        case Matter(kind="nepotism" | "consolidation" as kind):
            return kind
        case Condition(kind="chaperone", note=None):
            return "chaperone"
    return None


def _job_row_called(crew: Crew, name: str) -> str | None:
    # The stock rows are searched too, since the job may be older than an edit to its row.
    for row in [*table(crew, "debt"), *DEBT]:
        if row.name == name and row.key in _ROWS_WITH_A_JOB:
            return row.key
    return None


def _need_unnamed(crew: Crew, thing: Thing) -> None:
    if unnamed_row(crew, thing) is None:
        raise Stale


@request("name_job", "Job named")
class NameJob(Action):
    """Say what a creditor's job is. It keeps its worth."""

    title: TypedName
    brief: TypedBrief | None = None
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        job = game.target(game.crew.jobs, "open job")
        _need_unnamed(game.crew, job)
        game.put(replace(job, title=self.title, brief=self.brief, suggestion=self.suggestion))
        game.crew = game.crew.having_used(self.suggestion)


@request("name_agent", "Agent named")
class NameAgent(Action):
    """Say who the creditor has sent as a Chaperone."""

    name: TypedName
    habit: TypedNote | None = None
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        chaperone = game.target(game.crew.conditions, "Chaperone")
        _need_unnamed(game.crew, chaperone)
        game.put(replace(chaperone, note=self.name, habit=self.habit))
        game.crew = game.crew.having_used(self.suggestion)
