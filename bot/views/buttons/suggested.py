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
from bot.rules.credits import cr
from bot.rules.engine.request import Request
from bot.rules.refusal import Stale
from bot.rules.state.things import Condition, Job, Matter, Thing
from bot.service.use_cases.card_data import CardData
from bot.views.buttons import forms, job_forms
from bot.views.buttons.inputs import ButtonArgs, Inputs
from bot.views.buttons.spec import ButtonSpec
from bot.views.message import Answers, Form, Style


class Shown(NamedTuple):
    """What a suggestion's card remembers, in the `detail` of its buttons."""

    key: str
    checksum: str  # of the suggestion's words, which a host or a release may change while the card is on a screen
    seed: int  # see `bot.decks.dealing`

    @classmethod
    def of(cls, suggestion: AnySuggestion, seed: int) -> Self:
        words = repr(_public_answers(suggestion)).encode()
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


def _public_answers(suggestion: AnySuggestion) -> Answers:
    """What the table would be told of the suggestion, as answers to its form. Posted buttons hold their checksum."""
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
    match thing:
        case None:
            return job_forms.add_job_form(data, thing)
        case Job():
            return job_forms.name_job_form(data, thing)
        case Condition():
            return forms.agent_form(data, thing)
        case Matter(kind="consolidation"):
            return forms.creditor_form(data, thing)
    return forms.contractor_form(data, thing)


def _prefill(args: ButtonArgs) -> Answers:
    suggestion = _suggestion(args)
    answers = dict(_public_answers(suggestion))
    if isinstance(suggestion, SuggestedJob):
        answers["catch"] = [suggestion.catch]
        answers["paid_in"] = [job_forms.paid_in(shadow=suggestion.deck == "shadow")]
    return answers


def _request(inputs: Inputs) -> Request:
    """The form's request. Any field that was not submitted, as with Use it, has the suggestion's answer."""
    suggestion = _suggestion(inputs.args)
    key = suggestion.key
    inputs = replace(inputs, fields={**_prefill(inputs.args), **inputs.fields})
    match suggestion:
        case SuggestedJob():
            return job_forms.name_job(inputs, key) if inputs.target else job_forms.add_job(inputs, key)
        case SuggestedContractor():
            return replace(forms.hire(inputs), suggestion=key)
        case SuggestedCreditor():
            return replace(forms.name_creditor(inputs), suggestion=key)
        case SuggestedAgent():
            return replace(forms.name_agent(inputs), suggestion=key)


USE_IT = ButtonSpec(
    verb="use_it", label="Use it", request=_request, style=Style.PRIMARY, card="suggestion", group="suggestion"
)
EDIT = ButtonSpec(
    verb="edit_it",
    label="Edit",
    request=_request,
    form=_form,
    prefill=_prefill,
    card="suggestion",
    group="suggestion",
)
WRITE_MY_OWN = ButtonSpec(
    verb="my_own", label="Write my own", request=job_forms.name_job, form=_form, card="suggestion", group="suggestion"
)

BUTTONS = (USE_IT, EDIT, WRITE_MY_OWN)
