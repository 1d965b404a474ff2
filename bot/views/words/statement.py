"""A campaign's figures in words, which the statement and the wiki page share."""

from collections.abc import Iterator, Sequence

from bot.rules.credits import cr
from bot.rules.state.crew import Crew
from bot.rules.text import counted
from bot.service.story.statement import Statement
from bot.views.markup import clip, listed, plain, some_of

# With these limits the statement fits one screen of a phone.
_MAX_CREDITORS = 4
_MAX_DEAD = 8
_MAX_NAME = 28  # characters


def outcome(crew: Crew, statement: Statement) -> str:
    """Where the crew stands, such as "**Paid in full** after 9 evenings"."""
    line = _of_debtors(crew, statement) if statement.peaks["debt"] else _of_outlaws(crew)
    if not statement.evenings or not statement.is_dated:
        return line

    if crew.house_rules.pings:  # by post, nearly every entry would be an evening
        unit, length, paid_on = "day", statement.days, statement.paid_on_day
    else:
        unit, length, paid_on = "evening", statement.evenings, statement.paid_on_evening
    if statement.paid_on_evening and paid_on and paid_on < length:
        return f"{line} on {unit} {paid_on:,} of {length:,}"
    return f"{line} after {counted(length, unit)}"


def _of_debtors(crew: Crew, statement: Statement) -> str:
    if statement.paid_on_evening is not None:
        return "**Paid in full**"
    return f"**Debt {crew.debt}** still owed" if crew.debt else "**Nothing owed**"


def _of_outlaws(crew: Crew) -> str:
    """The outcome for a crew that never had Debt."""
    if crew.open_matters("custody"):
        return "**In custody**"
    return f"**At large** with Outlaw {crew.outlaw}" if crew.outlaw else "**Clean record**"


def figures(crew: Crew, statement: Statement, *, shorten: bool) -> Iterator[str]:
    """A line for each kind of figure. With `shorten`, long lists and long names are cut to fit a phone."""
    if work := _work(statement):
        yield work
    if peaks := _peaks(statement):
        yield peaks
    if statement.checks:
        yield f"{statement.failed_checks:,} of {counted(statement.checks, 'check')} failed"
    elif statement.is_whole:
        yield "No checks rolled"
    if statement.creditors and statement.peaks["debt"]:
        owed = "Owed" if crew.debt else "Was owed"
        yield f"{owed} to {_creditors(statement.creditors, shorten=shorten)}"
    if statement.peaks["debt"]:  # the headline is about the Debt, and so leaves this out
        yield from (custody.label for custody in crew.open_matters("custody"))
    if statement.dead:
        names = _names(statement.dead, shorten=shorten)
        yield f"Died: {some_of(names, _MAX_DEAD) if shorten else listed(names)}"


def _peaks(statement: Statement) -> str | None:
    """A track that never left 0 has no peak."""
    debt, outlaw = statement.peaks["debt"], statement.peaks["outlaw"]
    if debt and outlaw:
        return f"Debt peaked at {debt}, and Outlaw at {outlaw}"
    if debt:
        return f"Debt peaked at {debt}"
    return f"Outlaw peaked at {outlaw}" if outlaw else None


def _work(statement: Statement) -> str:
    phrases = []
    if statement.jobs:
        phrases.append(f"{counted(statement.jobs, 'job')} finished")
    elif statement.is_whole:
        phrases.append("No jobs finished")
    if statement.failed_jobs:
        phrases.append(f"{counted(statement.failed_jobs, 'job')} failed")
    if not statement.knows_every_payday:
        return " · ".join(phrases)
    if statement.paydays:
        phrases.append(f"{cr(statement.paydays)} in Paydays")
    elif statement.is_whole:
        phrases.append("No Paydays")
    return " · ".join(phrases)


def _creditors(creditors: Sequence[str], *, shorten: bool) -> str:
    """The creditors in order. A shortened list keeps the first and the last."""
    names = _names(creditors, shorten=shorten)
    if shorten and len(names) > _MAX_CREDITORS:
        names = [names[0], f"{len(names) - 2:,} others", names[-1]]
    return ", then ".join(names)


def _names(names: Sequence[str], *, shorten: bool) -> list[str]:
    return [plain(clip(name, _MAX_NAME) if shorten else name) for name in names]
