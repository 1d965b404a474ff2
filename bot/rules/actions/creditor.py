"""Who the Debt is owed to: a new creditor, a better spelling of the old one, and their policy."""

from dataclasses import replace

from bot.rules.engine.game import Action, Game
from bot.rules.engine.request import Offer, Question, request
from bot.rules.refusal import Refusal
from bot.rules.state.crew import Crew
from bot.rules.state.entry import Entry
from bot.rules.state.model import SuggestionKey
from bot.rules.text import Name, TypedName, TypedNote, are_close, loose_key, unpunctuated_key


def _name_creditor(game: Game, name: str, policy: str | None) -> None:
    """Set the creditor and their policy, which also answers any Consolidation that waits for a name."""
    game.crew = replace(game.crew, creditor=name, policy=policy)
    for matter in game.crew.open_matters("consolidation"):
        game.remove(matter)


@request("name_creditor", "New creditor")
class NameCreditor(Action):
    """Answer a Consolidation by naming the new creditor."""

    describes = True

    name: TypedName
    policy: TypedNote | None = None
    suggestion: SuggestionKey | None = None

    def apply(self, game: Game) -> None:
        game.target(game.crew.open_matters("consolidation"), "Consolidation")  # refuses if none is open
        _name_creditor(game, self.name, self.policy)
        game.crew = game.crew.having_used(self.suggestion)


@request("edit_crew", "Crew edited")
class EditCrew(Action):
    """Change the crew's name, its creditor or their policy."""

    bookkeeping = True
    corrects = ("creditor",)

    name: TypedName | None = None
    creditor: TypedName | None = None  # as it was typed. In the log it is always a new creditor
    policy: TypedNote | None = None
    is_new: bool = False  # the Warden has said that `creditor` is a new one, though the name is close
    respelled: TypedName | None = None  # the name of the creditor that the crew already has
    about: Name | None = None  # the creditor whom `respelled` or `policy` is meant for

    def apply(self, game: Game) -> None:
        edit = self if game.actor.replaying else self._made_exact(game.crew)
        game.log_as(edit)
        if edit.about and not are_close(edit.about, game.crew.creditor or ""):
            raise Refusal("**{}** is not the crew's creditor.", edit.about)

        if edit.name:
            game.crew = replace(game.crew, name=edit.name)
        if edit.creditor:
            _name_creditor(game, edit.creditor, edit._policy_that_stays(game.crew))
        if edit.respelled:
            game.crew = replace(game.crew, creditor=edit.respelled)
        if edit.policy:
            game.crew = replace(game.crew, policy=edit.policy)

    def _made_exact(self, crew: Crew) -> "EditCrew":
        """Return the edit as one that says which creditor it means, or ask if that could be the old or a new one."""
        if crew.creditor is None or self.is_new or self.about or self.creditor == crew.creditor:
            return self
        if self.creditor is None:
            return replace(self, about=crew.creditor) if self.policy else self

        respelling = replace(self, creditor=None, respelled=self.creditor, about=crew.creditor)
        if unpunctuated_key(self.creditor) == unpunctuated_key(crew.creditor):
            return respelling
        if not are_close(self.creditor, crew.creditor):
            return self
        raise Question(
            "Is **{}** a better spelling of **{}**, or has someone else taken over the Debt?",
            self.creditor,
            crew.creditor,
            offers=[Offer("Same creditor", respelling), Offer("New creditor", replace(self, is_new=True))],
        )

    def _policy_that_stays(self, crew: Crew) -> str | None:
        """A policy goes with its creditor, but not when their name is merely given again."""
        is_the_same_name = loose_key(self.creditor or "") == loose_key(crew.creditor or "")
        if is_the_same_name and not self.is_new and not crew.open_matters("consolidation"):
            return crew.policy
        return None


def is_a_respelling(entry: Entry) -> bool:
    return entry.key == EditCrew.key and entry.argument("respelled") is not None
