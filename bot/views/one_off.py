"""A check with no crew: its button and its form. Nothing is stored, so the custom id carries what was asked for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot.rules.actions.checks import Check, check_name
from bot.rules.refusal import Refusal
from bot.rules.state.model import Edge, Track
from bot.service.requests import OneOff
from bot.views.buttons.inputs import REASON
from bot.views.message import Button, Form, TextField
from bot.views.verbs import Verb, custom_id

_MAX_FACES = 15  # as many as a custom id has room for


def button(check: Check, *, secret: bool, faces: Sequence[int]) -> Button:
    """The button that opens the form. `faces` are any dice that were rolled at the table."""
    return Button("One-off roll", _custom_id(check, secret, faces))


def form(check: Check, *, secret: bool, faces: Sequence[int], reason: str | None = None) -> Form:
    """The form that asks for the score to roll against."""
    fields = [
        TextField("score", "Score", f"The crew's {check.track.title()}, from 0 to 20", hint="12"),
        replace(REASON, value=reason),
    ]
    return Form(f"One-off {check_name(check.track)}", fields, _custom_id(check, secret, faces))


def read_custom_id(arguments: Sequence[str]) -> tuple[OneOff, tuple[int, ...]]:
    """Reads back what `_custom_id` wrote: the request, with its score still 0, and the faces that were entered."""
    track, edge, secret_flag, faces_text = arguments
    check = Check(track=cast(Track, track), edge=cast(Edge, edge) or None)
    request = OneOff(check=check, score=0, secret=bool(secret_flag))
    faces = tuple(int(face) for face in faces_text.split())
    return request, faces


def _custom_id(check: Check, secret: bool, faces: Sequence[int]) -> str:
    if len(faces) > _MAX_FACES:
        raise Refusal(f"With more than {_MAX_FACES} faces, give the `score` too.")
    secret_flag = "s" if secret else ""
    faces_text = " ".join(str(face) for face in faces)
    return custom_id(Verb.ONE_OFF, "", check.track, check.edge or "", secret_flag, faces_text)
