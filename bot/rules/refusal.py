"""The one way of saying no."""

from collections.abc import Callable

from pydantic import ValidationError

from bot.rules.text import is_visible


class Refusal(Exception):
    """Nothing changed. `cause` says why, and `advice` says what to do about it.

    Both are ours and may hold markup. What people typed goes in `quoted`, one for each `{}`, so that whoever shows
    the refusal can keep it as plain text.
    """

    worth_retyping = True  # other answers to its form might get past it

    def __init__(self, cause: str, *quoted: str, advice: str = "") -> None:
        self.cause, self.quoted, self.advice = cause, quoted, advice
        super().__init__(self.worded(str))

    def worded(self, quote: Callable[[str], str], *, with_advice: bool = True) -> str:
        message = f"{self.cause} {self.advice}".strip() if with_advice else self.cause
        return message.format(*(quote(text[:300] if is_visible(text[:300]) else "(blank)") for text in self.quoted))

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, ...]]:
        # A refusal raised in a worker process has to be pickled, and only its words are needed.
        return Refusal, (f"{self.cause} {self.advice}".strip(), *self.quoted)


class WardenOnly(Refusal):
    def __init__(self, attempt: str) -> None:
        self.attempt = attempt
        super().__init__(f"Only the Warden can {attempt}.")


class NoChange(Refusal):
    worth_retyping = False

    def __init__(self) -> None:
        super().__init__("That would change nothing, so nothing was logged.")


class Stale(Refusal):
    """A button or form that no longer applies."""

    worth_retyping = False

    def __init__(self, cause: str = "That is already settled, so nothing changed.", *quoted: str) -> None:
        super().__init__(cause, *quoted, advice="**Log**, on the Crew card, shows what happened.")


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
    """Name the option that was filled in wrongly."""
    return _invalid(str(error.errors(include_input=False)[0]["loc"][0]), error)


def invalid_field(error: ValidationError, *path: str | int) -> Refusal:
    """Name the first wrong field of a file, below `path`."""
    parts = (*path, *error.errors(include_input=False)[0]["loc"])
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts)
    return _invalid(name.lstrip("."), error)


def _invalid(name: str, error: ValidationError) -> Refusal:
    first = error.errors(include_input=False)[0]
    wording = _CAUSES.get(first["type"])
    cause = wording.format(**first.get("ctx", {})) if wording else f"is not valid ({first['msg']})"
    return Refusal("**{}** {}.", name, cause)
