"""What an interaction does to the screen."""

from typing import NamedTuple

from bot.views.message import Form, NewRows, Reply


class Post(NamedTuple):
    """A new message."""

    reply: Reply


class Replace(NamedTuple):
    """The tapped message becomes this reply.

    Others may be reading a public message, so that one stays as it is, and whoever tapped gets the reply in private.
    """

    reply: Reply


class PostAndRedraw(NamedTuple):
    """A new message, while the tapped one is brought up to date."""

    reply: Reply
    tapped: Reply | NewRows


Response = Post | Replace | PostAndRedraw | Form
