"""What a crew has, in words."""

from bot.rules.state.crew import Crew
from bot.rules.state.things import Character, Condition, Contractor, Fine, Job, Matter, Thing
from bot.views.markup import plain


def described(crew: Crew, thing: Thing) -> str:
    """The thing's line on the console or the wiki page."""
    match thing:
        case Condition(terms=terms, note=note):
            if note:
                about = f" ({plain(note)})"
            elif thing.kind == "lockout":
                about = " (port not named yet)"
            else:
                about = ""
            return f"**{terms.name}**{about}: {thing.details[0]}"
        case Fine():
            return f"**{thing.label}**, {thing.details[0]}"
        case Job():
            return f"**Job:** {plain(thing.title_and_worth)}"
        case Matter(kind="note", note=str(note)):
            return f"**Note:** {plain(note)}"
        case Matter(details=(detail,)):
            return f"**{plain(thing.label)}**: {detail}"
        case Character() if not crew.house_rules.track_credits:
            return " · ".join([f"**{plain(thing.name)}**", *thing.details_without_credits])
        case Character() | Contractor():
            return " · ".join([f"**{plain(thing.name)}**", *thing.details])
    return f"**{plain(thing.label)}**"


def trait_of(thing: Thing) -> str | None:
    """A contractor's flaw or an agent's habit, as it was typed."""
    match thing:
        case Contractor(flaw=trait) | Condition(habit=trait):
            return trait
    return None


def row_name(unnamed: Thing) -> str:
    """What a thing that waits for a name is called meanwhile, such as "Behest" or "Chaperone". It is not escaped."""
    match unnamed:
        case Job(title=title):
            return title
        case Matter(kind=kind):
            return kind.title()
    return unnamed.label
