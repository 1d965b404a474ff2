"""The button and the form that register a crew, for those who would rather not type the command."""

from bot.rules.state.model import MAX_SCORE
from bot.service.requests import Register
from bot.views.buttons.inputs import Inputs
from bot.views.message import Button, Form, Style, TextField
from bot.views.verbs import Verb, custom_id

BUTTON = Button("Register a crew", custom_id(Verb.REGISTER), Style.PRIMARY)
FORM = Form(
    "Register a crew",
    [
        TextField("name", "Name", "Of the crew or its ship. It plays in this channel, with you as its Warden"),
        TextField("debt", "Debt", "From 0 to 20", required=False, hint="0"),
        TextField("outlaw", "Outlaw", "From 0 to 20. Outlaws start at 5–15", required=False, hint="0"),
        TextField("creditor", "Creditor", "Who the Debt is owed to", required=False),
    ],
    BUTTON.custom_id,
)


def request(form: Inputs) -> Register:
    """The request that the filled-in form makes."""
    return Register(
        name=form.text("name"),
        debt=form.optional_number("debt", "Debt", MAX_SCORE) or 0,
        outlaw=form.optional_number("outlaw", "Outlaw", MAX_SCORE) or 0,
        creditor=form.text("creditor") or None,
    )
