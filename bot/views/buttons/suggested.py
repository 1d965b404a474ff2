"""The buttons that use a suggestion. Use it makes the request that Edit would, if its form were left as it opens."""

import zlib
from dataclasses import replace
from typing import NamedTuple, Self

from bot.decks.suggestions import (
    AnySuggestion,
    SuggestedAgent,
    SuggestedContractor,
    SuggestedCreditor,
    SuggestedJob,
    all_suggestions,
)
from bot.rules.actions.jobs import AddJob, is_rewritten
from bot.rules.actions.unnamed import NameAgent, NameJob, unnamed_row
from bot.rules.actions.warden import NameCreditor
from bot.rules.credits import cr
from bot.rules.engine.game import Action
from bot.rules.refusal import Stale
from bot.rules.state.things import Condition, Job, Matter, Thing
from bot.rules.text import MAX_NOTE
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import forms
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.spec import ButtonSpec
from bot.views.message import Answers, Form, Style, TextField
from bot.views.words.things import row_name

_FLAW = TextField("flaw", "Flaw", required=False, limit=MAX_NOTE)
_POLICY = TextField("policy", "Policy", "Their one new rule", required=False, limit=MAX_NOTE)
_HABIT = TextField("habit", "Habit", required=False, limit=MAX_NOTE)


class Shown(NamedTuple):
    """What a suggestion's card remembers, in the `detail` of its buttons."""

    key: str
    checksum: str  # of the suggestion's words, which a host or a release may change while the card is on a screen
    seed: int  # see `bot.decks.dealing`

    @classmethod
    def of(cls, suggestion: AnySuggestion, seed: int) -> Self:
        words = repr(_answers(suggestion)).encode()
        return cls(suggestion.key, f"{zlib.crc32(words):08x}"[:4], seed)

    @classmethod
    def read(cls, detail: str) -> Self:
        key, checksum, seed = detail.split(".")
        return cls(key, checksum, int(seed))

    @property
    def detail(self) -> str:
        return f"{self.key}.{self.checksum}.{self.seed}"


def _suggestion(args: ButtonArgs) -> AnySuggestion:
    """Returns the suggestion that the button was shown with, or refuses if it no longer reads as it did."""
    shown = Shown.read(args.detail)
    suggestion = all_suggestions().get(shown.key)
    if suggestion is None or Shown.of(suggestion, shown.seed) != shown:
        raise Stale("That suggestion has been rewritten since it was shown, so nothing changed.")
    return suggestion


def _answers(suggestion: AnySuggestion) -> Answers:
    """The suggestion as the answers to its form. The catch is never among them."""
    match suggestion:
        case SuggestedJob(title=title, brief=brief, worth=worth):
            return {"title": [title], "brief": [brief], "worth": [str(worth)]}
        case SuggestedContractor(name=name, flaw=flaw, salary=salary, loyalty=loyalty):
            return {"name": [name], "flaw": [flaw], "salary": [cr(salary)], "loyalty": [str(loyalty)]}
        case SuggestedCreditor(name=name, policy=policy):
            return {"name": [name], "policy": [policy]}
        case SuggestedAgent(name=name, habit=habit):
            return {"name": [name], "habit": [habit]}


def _form(data: CardData, thing: Thing | None) -> Form:
    """The form that names the thing, or with no thing the one that posts a job."""
    if thing is None:
        return forms.job_form(data, thing)
    if unnamed_row(data.record.crew, thing) is None:
        raise Stale
    match thing:
        case Job():
            return Form("Name the job", [forms.TITLE, forms.BRIEF])
        case Condition():
            return Form(row_name(thing), [TextField("name", "Agent's name"), _HABIT])
        case Matter(kind="consolidation"):
            return Form(row_name(thing), [forms.CREDITOR, _POLICY])
    hiring = forms.contractor_form(data, thing)
    return hiring._replace(fields=[*hiring.fields, _FLAW])


def _as_edited(inputs: Inputs) -> Action:
    suggestion = _suggestion(inputs.args)
    key = suggestion.key
    match suggestion:
        case SuggestedJob():
            return _job_as_edited(suggestion, inputs)
        case SuggestedContractor():
            return replace(forms.hire(inputs), flaw=inputs.text("flaw") or None, suggestion=key)
        case SuggestedCreditor():
            policy = inputs.text("policy") or None
            return NameCreditor(target=inputs.target, name=inputs.text("name"), policy=policy, suggestion=key)
        case SuggestedAgent():
            habit = inputs.text("habit") or None
            return NameAgent(target=inputs.target, name=inputs.text("name"), habit=habit, suggestion=key)


def _job_as_edited(suggestion: SuggestedJob, inputs: Inputs) -> NameJob | AddJob:
    action: NameJob | AddJob
    if inputs.target:
        action = _name_job(inputs)
    else:
        action = replace(forms.add_job(inputs), shadow=suggestion.deck == "shadow")
    if is_rewritten(suggestion.title, suggestion.brief, new_title=action.title, new_brief=action.brief):
        return action
    return replace(action, suggestion=suggestion.key)


def _name_job(inputs: Inputs) -> NameJob:
    return NameJob(target=inputs.target, title=inputs.text("title"), brief=inputs.text("brief") or None)


def _prefill(args: ButtonArgs) -> Answers:
    return _answers(_suggestion(args))


def _as_it_is(inputs: Inputs) -> Action:
    return _as_edited(replace(inputs, fields=_prefill(inputs.args)))


USE_IT = ButtonSpec(
    verb="use_it", label="Use it", request=_as_it_is, style=Style.PRIMARY, card="suggestion", group="suggestion"
)
EDIT = ButtonSpec(
    verb="edit_it",
    label="Edit",
    request=_as_edited,
    form=_form,
    prefill=_prefill,
    card="suggestion",
    group="suggestion",
)
WRITE_MY_OWN = ButtonSpec(
    verb="my_own", label="Write my own", request=_name_job, form=_form, card="suggestion", group="suggestion"
)

BUTTONS = (USE_IT, EDIT, WRITE_MY_OWN)
