"""What people have typed, kept in memory so that a form can open with it. After a restart the form opens empty."""

import secrets
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace

from bot.views.message import Answers, Button, Checkbox, ChoiceField, Field, Form, TextField

_MAX_KEPT = 2000
_MARK = "~"  # between a custom id and the key of its draft


class Drafts:
    """Keeps the answers to the latest forms, each under a random key that a button carries in its custom id."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Answers] = OrderedDict()

    def attach(self, button: Button, answers: Answers) -> Button:
        """Returns a copy of the button that opens its form with these answers filled in."""
        key = secrets.token_hex(4)
        self._kept[key] = answers
        if len(self._kept) > _MAX_KEPT:
            self._kept.popitem(last=False)  # the oldest
        return button._replace(custom_id=f"{button.custom_id}{_MARK}{key}")

    def detach(self, custom_id: str) -> tuple[str, Answers]:
        """Returns the custom id without a draft's key, and that draft's answers. They are empty if none are kept."""
        plain_id, _, key = custom_id.partition(_MARK)
        return plain_id, self._kept.get(key, {})


def with_random_suffix(custom_id: str) -> str:
    """Returns the custom id with a new suffix, which `Drafts.detach` takes off again.

    Discord's apps remember input by custom id. Given an id that it has seen before, a phone restores what the form
    last held, and a desktop keeps the picks in a menu of people.
    """
    plain_id, _, _ = custom_id.partition(_MARK)
    return f"{plain_id}{_MARK}{secrets.token_hex(4)}"


def filled_in(form: Form, answers: Answers) -> Form:
    """Returns the form with these answers in its fields. A field with no answer keeps its default."""
    fields = []
    for field in form.fields:
        if field.name in answers:
            fields.append(_with_answer(field, answers[field.name]))
        else:
            fields.append(field)
    return form._replace(fields=fields)


def _with_answer(field: Field, answer: Sequence[str]) -> Field:
    match field:
        case TextField():
            typed = "".join(answer)
            return replace(field, value=typed[: field.limit])
        case ChoiceField(options=options):
            return replace(field, options=[option._replace(chosen=option.value in answer) for option in options])
        case Checkbox():
            return replace(field, ticked=bool(answer))
