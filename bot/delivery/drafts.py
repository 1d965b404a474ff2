"""What people have typed, kept in memory so that a form can open with it. After a restart the form opens empty."""

import secrets
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.views.message import Button, Checkbox, ChoiceField, Field, Form, TextField

Answers = Mapping[str, Sequence[str]]

_MAX_KEPT = 2000
_MARK = "~"  # between a custom id and the key of its draft


class Drafts:
    def __init__(self) -> None:
        self._kept: OrderedDict[str, Answers] = OrderedDict()

    def attach(self, button: Button, answers: Answers) -> Button:
        """The button, opening its form with these answers."""
        key = secrets.token_hex(4)
        self._kept[key] = answers
        if len(self._kept) > _MAX_KEPT:
            self._kept.popitem(last=False)
        return button._replace(custom_id=f"{button.custom_id}{_MARK}{key}")

    def detach(self, custom_id: str) -> tuple[str, Answers]:
        plain_id, _, key = custom_id.partition(_MARK)
        return plain_id, self._kept.get(key, {})


def never_seen_before(custom_id: str) -> str:
    """By its id, a phone restores what a form last held, and a desktop keeps the picks in a menu of people."""
    return f"{custom_id.partition(_MARK)[0]}{_MARK}{secrets.token_hex(4)}"


def filled_in(form: Form, answers: Answers) -> Form:
    return form._replace(
        fields=[_filled(one, answers[one.name]) if one.name in answers else one for one in form.fields]
    )


def _filled(field: Field, answer: Sequence[str]) -> Field:
    match field:
        case TextField():
            return replace(field, value="".join(answer)[: field.limit])
        case ChoiceField(options=options):
            return replace(field, options=[one._replace(chosen=one.value in answer) for one in options])
        case Checkbox():
            return replace(field, ticked=bool(answer))
    return field
