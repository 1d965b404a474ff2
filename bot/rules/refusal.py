"""The one way of saying no."""

from collections.abc import Callable, Sequence

from pydantic import ValidationError

from bot.rules.text import is_visible

_MAX_QUOTED = 300  # characters


class Refusal(Exception):
    """The request was refused, and nothing changed. `cause` says why, and `advice` says what to do about it.

    Both are the bot's own words and may contain markup. What people typed goes in `quoted`, one for each `{}`, so that
    whoever shows the refusal can keep it as plain text.
    """

    worth_retyping = True  # if the request came from a form, other answers might succeed, so the form is offered again
    may_be_a_typo = False  # the form is offered again before any other way forward

    def __init__(self, cause: str, *quoted: str, advice: str = "") -> None:
        self.cause = cause
        self.quoted = quoted
        self.advice = advice
        super().__init__(self.worded(str))

    @property
    def _with_its_advice(self) -> str:
        separator = "\n" if "\n" in self.cause + self.advice else " "  # advice must not run on from a list
        return f"{self.cause}{separator}{self.advice}".strip()

    def worded(self, quote: Callable[[str], str], *, with_advice: bool = True) -> str:
        """Return the message, with each `{}` filled by a quoted text that has been passed through `quote`."""
        message = self._with_its_advice if with_advice else self.cause
        quotations = []
        for text in self.quoted:
            shown = text[:_MAX_QUOTED]
            if not is_visible(shown):
                shown = "(blank)"
            quotations.append(quote(shown))
        return message.format(*quotations)

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, ...]]:
        # A refusal raised in a worker process has to be pickled, and only its words are needed.
        return Refusal, (self._with_its_advice, *self.quoted)


class WardenOnly(Refusal):
    """A player tried something that only the Warden may do."""

    def __init__(self, attempt: str) -> None:
        self.attempt = attempt
        super().__init__(f"Only the Warden can {attempt}.")


class NoChange(Refusal):
    """The request would leave everything as it is."""

    worth_retyping = False

    def __init__(self) -> None:
        super().__init__("That would change nothing, so nothing was logged.")


class Stale(Refusal):
    """A button or form that no longer applies."""

    worth_retyping = False

    def __init__(
        self,
        cause: str = "That is already settled, so nothing changed.",
        *quoted: str,
        advice: str = "**Log**, on the Crew card, shows what happened.",
    ) -> None:
        super().__init__(cause, *quoted, advice=advice)


def placeholders(texts: Sequence[str], each: str = "{}") -> str:
    """Return a list for a refusal to fill with those texts, such as "{}, {} and {}"."""
    all_but_last = ", ".join([each] * (len(texts) - 1))
    return f"{all_but_last} and {each}" if all_but_last else each


# The bot's words for pydantic's types of error.
_CAUSES = {
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_long": "can hold at most {max_length:,}",
    "int_type": "must be a whole number",
    "string_type": "must be text",
    "tuple_type": "must be a list",
    "dataclass_type": "must be an object",
    "literal_error": "must be {expected}",
    "missing": "is missing",
    "unexpected_keyword_argument": "is not a field the bot knows",
    "value_error": "{error}",
}


def invalid_option(error: ValidationError) -> Refusal:
    """Return a refusal that names the first option that was filled in wrongly."""
    location = error.errors(include_input=False)[0]["loc"]
    return _invalid(str(location[0]), error)


def invalid_field(error: ValidationError, *path: str | int) -> Refusal:
    """Return a refusal that names the first wrong field of a file, such as `crew.jobs[2].worth`.

    `path` leads from the top of the file to the part that was validated.
    """
    location = error.errors(include_input=False)[0]["loc"]
    name = ""
    for part in (*path, *location):
        if isinstance(part, int):
            name += f"[{part}]"
        else:
            name += f".{part}"
    return _invalid(name.lstrip("."), error)


def _invalid(name: str, error: ValidationError) -> Refusal:
    first = error.errors(include_input=False)[0]
    wording = _CAUSES.get(first["type"])
    if wording is None:
        return Refusal("**{}** {}.", name, f"is not valid ({first['msg']})")
    details = first.get("ctx", {})  # such as the limit that was passed
    return Refusal("**{}** {}.", name, wording.format(**details))
