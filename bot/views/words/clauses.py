"""What each action did, as clauses in the past tense. Every word rests on a stored fact, and any may be missing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.rules.actions.checks import check_name
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.model import Track
from bot.rules.state.things import Contractor, Fine, Format1Thing, Job, Leave, Matter, Reward
from bot.rules.tables.rows import OUTLAW
from bot.service.evenings import corrections
from bot.views.markup import listed, plain, some_of
from bot.views.words import facts
from bot.views.words.titles import replaced_gear, rose_or_fell, verdict

CREW, WARDEN = "the crew", "the Warden"
# These take a capital at the start of a sentence. A name stays as it was typed.
OUR_SUBJECTS = (
    CREW,
    WARDEN,
    "a condition",
    "a job",
    "someone",
    "the authorities",
    "the creditor",
    "the purse",
    "the repossession",
)

_STOCK_STOPS = {row.name for row in OUTLAW}


class Clause(NamedTuple):
    subject: str
    did: str


Clauses = Iterator[Clause]
ClauseMaker = Callable[[Entry, bool], Clauses]  # the flag says that it follows, in one sentence, what it answers


def clauses(entry: Entry, *, answering: bool) -> list[Clause]:
    """None for an action that is not told this way."""
    make_clauses = CLAUSE_MAKERS.get(entry.key or "")
    if make_clauses is None or not entry.events:
        return []
    found = list(make_clauses(entry, answering))
    if ev.Remarked(remark="located") in entry.events:
        found.append(Clause("the authorities", "found the crew"))
    return found if make_clauses is _finish_leave else [*found, *_rows(entry)]


def _rows(entry: Entry) -> Clauses:
    rows, price = entry.all(ev.Drawn), entry.first(ev.Priced)
    if rows and not (rows[0].track == "outlaw" and rows[0].name in _STOCK_STOPS and rows[0].effect):
        yield Clause(CREW, f"drew {facts.rows(entry)}")
    for row in rows:
        if row.effect == "fine" and price:
            yield Clause(CREW, f"was fined {cr(price.amount)}")
        elif row.effect == "bribe" and price:
            yield Clause(CREW, f"was asked for a bribe of {cr(price.amount)}")
        elif row.track == "outlaw" and row.effect and row.name in _STOCK_STOPS:
            yield Clause(CREW, f"faced **{plain(row.name)}**")


def _simply(did: str, answering: str | None = None, subject: str = CREW) -> ClauseMaker:
    return lambda _, follows: iter([Clause(subject, answering if follows and answering else did)])


def _check(entry: Entry, _: bool) -> Clauses:
    check = entry.first(ev.Checked)
    if check and (check.passed or check.track == "debt"):
        yield Clause(CREW, f"{verdict(check)} {facts.a(check_name(check.track))}")


def _call(entry: Entry, _: bool) -> Clauses:
    call = facts.added(entry, Matter)
    track: Track = "outlaw" if call and call.kind == "outlaw_call" else "debt"
    check = check_name(track) if call else (entry.title or "check").removesuffix(" called")
    yield Clause(WARDEN, f"called for {facts.a(plain(check))}")


def _add_debt(entry: Entry, _: bool) -> Clauses:
    yield Clause(CREW, f"took on {entry.moved('debt')} Debt")


def _borrow(entry: Entry, _: bool) -> Clauses:
    cash = entry.first(ev.Paid)
    yield Clause(CREW, f"borrowed 1 Debt for {f'{cr(cash.total)} in cash' if cash else facts.goods(entry)}")


def _moved(track: Track) -> ClauseMaker:
    def tell(entry: Entry, _: bool) -> Clauses:
        by = entry.moved(track)
        step = rose_or_fell(by) if by else f"stayed at {entry.score(track)}"
        capped = by and ev.Remarked(remark="located") in entry.events
        yield Clause(track.title(), f"{step}, to its limit" if capped else step)

    return tell


def _corrected(track: Track) -> ClauseMaker:
    def tell(entry: Entry, _: bool) -> Clauses:
        now = entry.score(track) or 0
        yield Clause(track.title(), f"was corrected from {now - entry.moved(track)} to {now}")

    return tell


def _take_outlaw(entry: Entry, _: bool) -> Clauses:
    yield Clause(CREW, f"took {'1' if entry.moved('outlaw') else 'more'} Outlaw for {facts.goods(entry)}")


def _start_leave(entry: Entry, _: bool) -> Clauses:
    leave, cost, where = facts.added(entry, Leave), entry.moved("debt"), facts.name(entry, "leave", "a port")
    did = "lay low" if leave and leave.lie_low else "took leave"
    yield Clause(CREW, f"{did} at {where}{f' for {cost} Debt' if cost else ''}")


def _finish_leave(entry: Entry, answering: bool) -> Clauses:
    leave, where = facts.removed(entry, Leave), facts.name(entry, "leave", "a port")
    away = "" if answering else f" from {'lying low' if leave and leave.lie_low else 'leave'} at {where}"
    outcome = f" to {facts.rows(entry)}" if entry.first(ev.Drawn) else " rested" if answering else ""
    yield Clause(CREW, f"came back{away}{outcome}")


def _add_job(entry: Entry, _: bool) -> Clauses:
    job = facts.added(entry, Job)
    yield Clause("a job", f"came up{f', worth {job.worth}' if job else ''}: {facts.name(entry, 'jobs', 'untitled')}")


def _end_job(entry: Entry, _: bool) -> Clauses:
    reward, payday, debt = facts.added(entry, Reward), entry.first(ev.Paid), -entry.moved("debt")
    pay = [
        *([f"{debt} off its Debt"] if debt else []),
        *([facts.reward(reward)] if reward else []),
        *(plain(one.thing.label) for one in entry.all(ev.Added) if isinstance(one.thing, Format1Thing)),
        *filter(None, [facts.goods(entry, otherwise="")]),
        *([f"a Payday of {cr(payday.total)}"] if payday else []),
    ]
    job = facts.name(entry, "jobs", "a job") + " in the shadows" * (entry.key == "shadow_job")
    unpaid = ev.Remarked(remark="unpaid_job") in entry.events
    yield Clause(CREW, f"finished {job}" + (f", for {listed(pay)}" if pay else ", for no pay" * unpaid))


def _about(list_name: str, did: str, otherwise: str) -> ClauseMaker:
    return lambda entry, _: iter([Clause(CREW, did.format(facts.name(entry, list_name, otherwise)))])


def _income(entry: Entry, _: bool) -> Clauses:
    for split in entry.all(ev.Split):
        from_purse = any(change.field == "purse" and change.step < 0 for change in entry.all(ev.Changed))
        did = "had a Payday of" if entry.first(ev.Paid) else "shared out"
        yield Clause(CREW, f"{did} {cr(split.total)}{' from the purse' * from_purse}")


def _add_credits(entry: Entry, _: bool) -> Clauses:
    for change in entry.all(ev.Changed):
        yield Clause(plain(change.subject or "the purse"), f"gained {cr(change.step)}")


def _spend(entry: Entry, _: bool) -> Clauses:
    for bill in entry.all(ev.Billed):
        amount = cr(bill.amount)
        yield Clause(plain(bill.payer), f"spent {amount}") if bill.payer else Clause(CREW, f"paid a bill of {amount}")


def _give(entry: Entry, _: bool) -> Clauses:
    for gift in entry.all(ev.Gave):
        yield Clause(plain(gift.giver), f"gave {cr(gift.amount)} to {plain(gift.recipient or 'the purse')}")


def _paying(what: str, answering: str, where: str = "") -> ClauseMaker:
    def tell(entry: Entry, follows: bool) -> Clauses:
        bill = entry.first(ev.Billed)
        yield Clause(CREW, answering if follows else f"paid {what}{f' of {cr(bill.amount)}' if bill else ''}{where}")

    return tell


def _ticket(entry: Entry, answering: bool) -> Clauses:
    fines = [change.thing for change in entry.all(ev.Changed) if isinstance(change.thing, Fine)]
    yield Clause(CREW, "took a ticket" + (f" for {cr(fines[0].amount)}" if fines and not answering else ""))


def _add_fine(entry: Entry, _: bool) -> Clauses:
    fine = facts.added(entry, Fine)
    yield Clause(CREW, f"was fined {cr(fine.amount)}" if fine else "was fined")


def _refuse(entry: Entry, answering: bool) -> Clauses:
    bribe = facts.removed(entry, Matter)
    yield Clause(
        CREW, "refused" if answering else f"refused to pay a bribe{f' of {cr(bribe.amount)}' if bribe else ''}"
    )


def _surrender(entry: Entry, _: bool) -> Clauses:
    capital = ev.Remarked(remark="bound_for_execution") in entry.events
    for_prison = ev.Remarked(remark="bound_for_prison") in entry.events
    yield Clause(CREW, "surrendered" + (" to await execution" if capital else ", bound for prison" * for_prison))


def _hire(entry: Entry, _: bool) -> Clauses:
    hired, bonus = facts.added(entry, Contractor), entry.first(ev.Billed)
    did = "had to take on" if facts.removed(entry, Matter) else "hired"
    salary = f" at {cr(hired.salary)} a month" if hired else ""
    terms = salary + (f", with a bonus of {cr(bonus.amount)}" if bonus else "")
    yield Clause(CREW, f"{did} {facts.name(entry, 'contractors', 'someone')}{terms}")


def _saves(entry: Entry, _: bool) -> Clauses:
    saves = entry.all(ev.Saved)
    yield from (Clause(plain(one.name), f"{verdict(one)} a Loyalty save") for one in saves if not one.at_stake)
    for passed, did in ((True, "stayed"), (False, "quit")):
        if who := [plain(one.name) for one in saves if one.at_stake and one.passed == passed]:
            yield Clause(some_of(who), did)


def _pay_salary(entry: Entry, _: bool) -> Clauses:
    bill, kept = entry.first(ev.Billed), some_of([plain(one.name) for one in entry.all(ev.Kept)]) or "a contractor"
    yield Clause(CREW, f"paid {cr(bill.amount)} to keep {kept}" if bill else f"kept {kept}")


def _join(entry: Entry, _: bool) -> Clauses:
    yield Clause(facts.name(entry, "characters", "someone"), "joined the crew")


def _depart(entry: Entry, _: bool) -> Clauses:
    died = any(one.fate == "died" for one in entry.all(ev.Departed))
    yield Clause(facts.name(entry, "characters", "someone"), "died" if died else "left the crew")


def _add_reward(entry: Entry, _: bool) -> Clauses:
    reward = facts.added(entry, Reward)
    yield Clause(CREW, f"earned a reward: {facts.reward(reward)}" if reward else "earned a reward")


def _use_reward(entry: Entry, _: bool) -> Clauses:
    if holders := [change.subject for change in entry.all(ev.Changed) if change.subject]:
        yield Clause(plain(holders[0]), "used a travel voucher")
    else:
        reward = facts.removed(entry, Reward)
        yield Clause(CREW, f"used up a reward: {facts.reward(reward)}" if reward else "used up a reward")


def _name_port(entry: Entry, _: bool) -> Clauses:
    yield from (Clause(CREW, f"was barred from {plain(str(change.after))}") for change in entry.all(ev.Changed))


def _new_creditor(entry: Entry, _: bool) -> Clauses:
    for change in (change for change in entry.all(ev.Changed) if change.field == "creditor"):
        yield Clause(plain(str(change.after)), "took over the Debt" if change.before else "was named as the creditor")
    if not any(change.field == "creditor" for change in entry.all(ev.Changed)):
        yield Clause("the creditor", "kept its name")


def _correction(entry: Entry, _: bool) -> Clauses:
    changes = corrections(entry)
    for change in changes:
        who = plain(change.thing.title if isinstance(change.thing, Job) else change.subject or "someone")
        match change:
            case ev.Changed(field="worth"):
                yield Clause(who, f"was revalued from {change.before} to {change.after}")
            case ev.Changed(field="salary", after=int(salary)):
                yield Clause(who, f"was given a new salary of {cr(salary)} a month")
            case _:
                yield Clause(who, f"was renamed {plain(str(change.after))}")


def _dismiss(entry: Entry, _: bool) -> Clauses:
    yield from (Clause(WARDEN, f"struck off {facts.a_thing(one.thing)}") for one in entry.all(ev.Removed))


def _lift(entry: Entry, _: bool) -> Clauses:
    lifted = facts.lifted(entry)
    yield Clause(some_of(lifted) or "a condition", "were lifted" if len(lifted) > 1 else "was lifted")


def _replace_gear(entry: Entry, _: bool) -> Clauses:
    yield Clause(CREW, f"replaced its {listed(replaced_gear(entry)) or 'broken gear'}")


CLAUSE_MAKERS: dict[str, ClauseMaker] = {
    "add_character": _join,
    "add_condition": _about("conditions", "came under **{}**", "a condition"),
    "add_credits": _add_credits,
    "add_debt": _add_debt,
    "add_fine": _add_fine,
    "add_job": _add_job,
    "add_outlaw": _moved("outlaw"),
    "add_reward": _add_reward,
    "borrow": _borrow,
    "call_check": _call,
    "check": _check,
    "count_as_reduced": _lift,
    "dismiss": _dismiss,
    "dismiss_contractor": _about("contractors", "let {} go", "a contractor"),
    "drop_job": _about("jobs", "gave up {}", "a job"),
    "edit_character": _correction,
    "edit_contractor": _correction,
    "edit_crew": _new_creditor,
    "edit_job": _correction,
    "escape": _simply("escaped arrest", "escaped"),
    "finish_leave": _finish_leave,
    "free": _simply("was freed from custody"),
    "give_credits": _give,
    "hire": _hire,
    "lift_condition": _lift,
    "lose_pursuers": _simply("shook off the authorities"),
    "loyalty_save": _saves,
    "loyalty_saves": _saves,
    "name_creditor": _new_creditor,
    "name_port": _name_port,
    "pay_at_office": _paying("a fine", "paid it at an office", " at an office"),
    "pay_bribe": _paying("a bribe", "paid it"),
    "pay_job": _end_job,
    "pay_now": _paying("a fine", "paid on the spot"),
    "pay_salary": _pay_salary,
    "payday": _income,
    "reduce_debt": _moved("debt"),
    "reduce_outlaw": _moved("outlaw"),
    "refuse_bribe": _refuse,
    "remove_character": _depart,
    "replace_gear": _replace_gear,
    "resist_arrest": _simply("resisted arrest"),
    "set_debt": _corrected("debt"),
    "set_outlaw": _corrected("outlaw"),
    "settle_repossession": _simply("was settled", subject="the repossession"),
    "shadow_job": _end_job,
    "share_out": _income,
    "spend_credits": _spend,
    "start_leave": _start_leave,
    "surrender": _surrender,
    "take_outlaw": _take_outlaw,
    "take_ticket": _ticket,
    "use_reward": _use_reward,
}
