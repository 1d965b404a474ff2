"""The parts that orders are made of, such as "Ada and Cy each gain" and "2 Stress"."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rules.credits import cr
from bot.rules.text import counted
from bot.views.markup import a_few_at_a_time, listed, plain


def name_of(person: str | None, names: Mapping[str, str]) -> str:
    """The person's escaped name, or "Someone" if it has been erased."""
    return plain(names.get(person or "", "Someone"))


def steps(names: Sequence[str], field: str, step: int, *, is_rewind: bool) -> Iterator[str]:
    """Orders to move a field by `step`. Credits that are spent are paid, while those that are undone are taken off."""
    amount = amount_of(field, abs(step))
    if step > 0:
        verb = "gain"
    elif field == "credits" and not is_rewind:
        verb = "pay"
    else:
        verb = "take"
        amount += " off"
    for who_does in subjects(names, verb):
        yield f"**{who_does} {amount}.**"


def subjects(names: Sequence[str], verb: str) -> Iterator[str]:
    """The start of an order for each batch of names, with the verb agreeing: "Ada gains", "Ada and Cy each gain"."""
    singular = "has" if verb == "have" else f"{verb}s"
    for batch in a_few_at_a_time(names):
        if len(batch) == 1:
            yield f"{batch[0]} {singular}"
        else:
            yield f"{listed(batch)} each {verb}"


def amount_of(field: str, amount: int) -> str:
    """The amount with its unit, such as "500cr" or "2 Stress"."""
    match field:
        case "credits":
            return cr(amount)
        case "vouchers":
            return counted(amount, "travel voucher")
        case "stress":
            return f"{amount} Stress"
    return f"{amount} Minimum Stress"
