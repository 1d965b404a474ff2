"""What each action did, as clauses in the past tense, such as "the crew" + "took on 2 Debt".

The words come from the entry's events. An old or hand-written entry may lack any event, so none is taken for granted.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from bot.rules.actions.checks import check_name
from bot.rules.credits import cr
from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.model import TRACKS, Track
from bot.rules.state.things import Contractor, Fine, Format1Thing, Job, Leave, Matter, Reward, is_matter
from bot.rules.tables.rows import OUTLAW
from bot.service.story.evenings import corrections
from bot.views.markup import listed, plain, some_of
from bot.views.words import facts
from bot.views.words.titles import name_given, replaced_gear, rose_or_fell, verdict

CREW = "the crew"
WARDEN = "the Warden"
# These subjects take a capital at the start of a sentence. Any other is a name, and stays as it was typed.
OUR_SUBJECTS = (
    CREW,
    WARDEN,
    "a condition",
    "a job",
    "shadow work",
    "someone",
    "the authorities",
    "the creditor",
    "the purse",
    "the repossession",
)

_STANDARD_OUTLAW_ROW_NAMES = {row.name for row in OUTLAW}


class Clause(NamedTuple):
    """A subject and what it did. They are kept apart so that clauses with one subject can share a sentence."""

    subject: str
    did: str


Clauses = Iterator[Clause]


class ClauseMaker(Protocol):
    """A function that words one kind of action.

    `answers_earlier_clause` is true when the reader has just been told what the action answers, so it can be brief:
    "was asked for a bribe of 2,000cr, and paid it", where alone it would say "paid a bribe of 2,000cr".
    """

    def __call__(self, entry: Entry, *, answers_earlier_clause: bool) -> Clauses: ...


def clauses(entry: Entry, *, answers_earlier_clause: bool) -> list[Clause]:
    """The entry's clauses, or an empty list if its action has no clause maker or its events say too little."""
    make_clauses = CLAUSE_MAKERS.get(entry.key or "")
    if make_clauses is None or not entry.events or _moves_a_score_by_an_unknown_step(entry):
        return []
    found = list(make_clauses(entry, answers_earlier_clause=answers_earlier_clause))
    was_found_already = any(is_matter(again.thing, "located") for again in entry.all(ev.Repeated))
    if not was_found_already and ev.Remarked(remark="located") in entry.events:
        found.append(Clause("the authorities", "found the crew"))
    if make_clauses is not _finish_leave:  # that maker names the rows itself: "came back to **Frozen**"
        found.extend(_rows_drawn(entry))
    return found


def _moves_a_score_by_an_unknown_step(entry: Entry) -> bool:
    """An entry that was written by hand may leave out where a score came from, or where it went."""
    for track in TRACKS:
        change = entry.change_to(track)
        if change and not (isinstance(change.before, int) and isinstance(change.after, int)):
            return True
    return False


def _rows_drawn(entry: Entry) -> Clauses:
    """What a failed check brought. A standard Outlaw row reads "was fined 500cr", and not "drew **Fine**"."""
    rows = entry.all(ev.Drawn)
    price = entry.first(ev.Priced)
    if rows and not _is_standard_outlaw_row(rows[0]):
        yield Clause(CREW, f"drew {facts.rows(entry)}")
    for row in rows:
        if row.effect == "fine" and price:
            yield Clause(CREW, f"was fined {cr(price.amount)}")
        elif row.effect == "bribe" and price:
            yield Clause(CREW, f"was asked for a bribe of {cr(price.amount)}")
        elif _is_standard_outlaw_row(row):
            yield Clause(CREW, f"faced **{plain(row.name)}**")


def _is_standard_outlaw_row(row: ev.Drawn) -> bool:
    """Whether the row is on the Outlaw table, with a standard name and some effect."""
    return row.track == "outlaw" and row.name in _STANDARD_OUTLAW_ROW_NAMES and bool(row.effect)


def _fixed_words(did: str, *, as_an_answer: str | None = None, subject: str = CREW) -> ClauseMaker:
    """A maker for an action whose words need nothing from the entry."""

    def make_clauses(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
        if answers_earlier_clause and as_an_answer:
            yield Clause(subject, as_an_answer)
        else:
            yield Clause(subject, did)

    return make_clauses


def _check(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    """A failed Outlaw Check gets no clause here, since its row says enough: "was fined 500cr"."""
    check = entry.first(ev.Checked)
    if check and (check.passed or check.track == "debt"):
        yield Clause(CREW, f"{verdict(check)} {facts.with_article(check_name(check.track))}")


def _call_check(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    call = facts.added(entry, Matter)
    if call is None:  # an entry of format 1 names the check only in its title, such as "Debt Check called"
        check = (entry.title or "check").removesuffix(" called")
    elif call.kind == "outlaw_call":
        check = check_name("outlaw")
    else:
        check = check_name("debt")
    yield Clause(WARDEN, f"called for {facts.with_article(plain(check))}")


def _add_debt(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    yield Clause(CREW, f"took on {entry.moved('debt')} Debt")


def _borrow(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    cash = entry.first(ev.Paid)
    loan = f"{cr(cash.total)} in cash" if cash else facts.goods(entry)
    yield Clause(CREW, f"borrowed 1 Debt for {loan}")


def _score_moved(track: Track) -> ClauseMaker:
    """A maker for an action that raises or lowers a score: "Outlaw rose by 2"."""

    def make_clauses(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
        step = entry.moved(track)
        if not step:
            did = _stayed(entry, track)
        elif ev.Remarked(remark="located") in entry.events:
            did = f"{rose_or_fell(step)}, to its limit"
        else:
            did = rose_or_fell(step)
        yield Clause(track.title(), did)

    return make_clauses


def _score_corrected(track: Track) -> ClauseMaker:
    """A maker for an action that sets a score: "Debt was corrected from 3 to 5"."""

    def make_clauses(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
        change = entry.change_to(track)
        if change and change.step:
            yield Clause(track.title(), f"was corrected from {change.before} to {change.after}")
        else:
            yield Clause(track.title(), _stayed(entry, track))

    return make_clauses


def _stayed(entry: Entry, track: Track) -> str:
    """What is said of a score that did not move. An entry that was written by hand may not say what the score was."""
    score = entry.score(track)
    return "stayed as it was" if score is None else f"stayed at {score}"


def _take_outlaw(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    amount = "1" if entry.moved("outlaw") else "more"  # at 20, Outlaw cannot move
    yield Clause(CREW, f"took {amount} Outlaw for {facts.goods(entry)}")


def _start_leave(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    leave = facts.added(entry, Leave)
    verb = "lay low" if leave and leave.lie_low else "took leave"
    port = facts.name(entry, "leave", otherwise="a port")
    did = f"{verb} at {port}"
    if cost := entry.moved("debt"):
        did += f" for {cost} Debt"
    yield Clause(CREW, did)


def _finish_leave(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    did = "came back"
    if not answers_earlier_clause:
        leave = facts.removed(entry, Leave)
        kind_of_leave = "lying low" if leave and leave.lie_low else "leave"
        port = facts.name(entry, "leave", otherwise="a port")
        did += f" from {kind_of_leave} at {port}"
    if entry.first(ev.Drawn):
        did += f" to {facts.rows(entry)}"
    elif answers_earlier_clause:
        did += " rested"
    yield Clause(CREW, did)


def _add_job(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    job = facts.added(entry, Job)
    worth = f", worth {job.worth}" if job else ""
    title = facts.name(entry, "jobs", otherwise="untitled")
    subject = "shadow work" if job and job.shadow else "a job"
    yield Clause(subject, f"came up{worth}: {title}")


def _end_job(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    job = facts.name(entry, "jobs", otherwise="a job")
    did = f"finished {job}"
    if entry.key == "shadow_job":
        did += " in the shadows"
    if pay := _pay_for_job(entry):
        did += f", for {listed(pay)}"
    elif ev.Remarked(remark="unpaid_job") in entry.events:
        did += ", for no pay"
    yield Clause(CREW, did)


def _pay_for_job(entry: Entry) -> list[str]:
    """Everything that the job paid, such as ["2 off its Debt", "a Payday of 9,000cr"]."""
    pay = []
    if debt_paid_off := -entry.moved("debt"):
        pay.append(f"{debt_paid_off} off its Debt")
    if reward := facts.added(entry, Reward):
        pay.append(facts.reward(reward))
    for added in entry.all(ev.Added):
        if isinstance(added.thing, Format1Thing):  # format 1 kept only a reward's label
            pay.append(plain(added.thing.label))
    if goods := facts.goods(entry, otherwise=""):
        pay.append(goods)
    if payday := entry.first(ev.Paid):
        pay.append(f"a Payday of {cr(payday.total)}")
    return pay


def _naming_a_thing(list_name: str, template: str, *, otherwise: str) -> ClauseMaker:
    """A maker that fills `template` with the name of what the entry added to that list of the crew's, or removed."""

    def make_clauses(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
        name = facts.name(entry, list_name, otherwise=otherwise)
        yield Clause(CREW, template.format(name))

    return make_clauses


def _income(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    verb = "had a Payday of" if entry.first(ev.Paid) else "shared out"
    purse_fell = any(change.field == "purse" and change.step < 0 for change in entry.all(ev.Changed))
    source = " from the purse" if purse_fell else ""
    for split in entry.all(ev.Split):
        yield Clause(CREW, f"{verb} {cr(split.total)}{source}")


def _add_credits(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    for change in entry.all(ev.Changed):
        yield Clause(plain(change.subject or "the purse"), f"gained {cr(change.step)}")


def _spend(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    for bill in entry.all(ev.Billed):
        if bill.payer:
            yield Clause(plain(bill.payer), f"spent {cr(bill.amount)}")
        else:
            yield Clause(CREW, f"paid a bill of {cr(bill.amount)}")


def _give(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    for gift in entry.all(ev.Gave):
        recipient = plain(gift.recipient or "the purse")
        yield Clause(plain(gift.giver), f"gave {cr(gift.amount)} to {recipient}")


def _paying(what: str, *, as_an_answer: str, where: str = "") -> ClauseMaker:
    """A maker for paying a fine or a bribe: "paid a fine of 500cr at an office"."""

    def make_clauses(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
        if answers_earlier_clause:
            yield Clause(CREW, as_an_answer)
        elif bill := entry.first(ev.Billed):
            yield Clause(CREW, f"paid {what} of {cr(bill.amount)}{where}")
        else:
            yield Clause(CREW, f"paid {what}{where}")

    return make_clauses


def _take_ticket(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    fines = [change.thing for change in entry.all(ev.Changed) if isinstance(change.thing, Fine)]
    if fines and not answers_earlier_clause:
        yield Clause(CREW, f"took a ticket for {cr(fines[0].amount)}")
    else:
        yield Clause(CREW, "took a ticket")


def _add_fine(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    if fine := facts.added(entry, Fine):
        yield Clause(CREW, f"was fined {cr(fine.amount)}")
    else:
        yield Clause(CREW, "was fined")


def _refuse_bribe(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    if answers_earlier_clause:
        yield Clause(CREW, "refused")
    elif bribe := facts.removed(entry, Matter):
        yield Clause(CREW, f"refused to pay a bribe of {cr(bribe.amount)}")
    else:
        yield Clause(CREW, "refused to pay a bribe")


def _surrender(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    if ev.Remarked(remark="bound_for_execution") in entry.events:
        yield Clause(CREW, "surrendered to await execution")
    elif ev.Remarked(remark="bound_for_prison") in entry.events:
        yield Clause(CREW, "surrendered, bound for prison")
    else:
        yield Clause(CREW, "surrendered")


def _captured(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    if ev.Remarked(remark="captured_for_execution") in entry.events:
        yield Clause(CREW, "was captured, to await execution")
    else:
        yield Clause(CREW, "was captured, bound for prison")


def _dismiss_contractor(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    name = facts.name(entry, "contractors", otherwise="a contractor")
    departed = entry.first(ev.Departed)
    if departed is None:
        yield Clause(CREW, f"let {name} go")
    else:
        yield Clause(name, "died" if departed.fate == "died" else "left the crew")


def _hire(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    answers_nepotism = facts.removed(entry, Matter) is not None
    verb = "had to take on" if answers_nepotism else "hired"
    name = facts.name(entry, "contractors", otherwise="someone")
    did = f"{verb} {name}"
    if contractor := facts.added(entry, Contractor):
        did += f" at {cr(contractor.salary)} a month"
    if bonus := entry.first(ev.Billed):
        did += f", with a bonus of {cr(bonus.amount)}"
    yield Clause(CREW, did)


def _loyalty_saves(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    """Saves that decided who stays are grouped by outcome. Any other save gets a clause of its own."""
    stayers = []
    quitters = []
    for save in entry.all(ev.Saved):
        if not save.at_stake:
            yield Clause(
                plain(save.name), "passed a Loyalty save" if save.passed else "failed a Loyalty save, but stayed"
            )
        elif save.passed:
            stayers.append(plain(save.name))
        else:
            quitters.append(plain(save.name))
    if stayers:
        yield Clause(some_of(stayers), "stayed")
    if quitters:
        yield Clause(some_of(quitters), "quit")


def _pay_salary(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    names = [plain(kept.name) for kept in entry.all(ev.Kept)]
    who = some_of(names) or "a contractor"
    if bill := entry.first(ev.Billed):
        yield Clause(CREW, f"paid {cr(bill.amount)} to keep {who}")
    else:
        yield Clause(CREW, f"kept {who}")


def _add_character(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    name = facts.name(entry, "characters", otherwise="someone")
    yield Clause(name, "joined the crew")


def _remove_character(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    name = facts.name(entry, "characters", otherwise="someone")
    died = any(departed.fate == "died" for departed in entry.all(ev.Departed))
    yield Clause(name, "died" if died else "left the crew")


def _add_reward(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    if reward := facts.added(entry, Reward):
        yield Clause(CREW, f"earned a reward: {facts.reward(reward)}")
    else:
        yield Clause(CREW, "earned a reward")


def _use_reward(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    """A voucher is one character's, so using it changes that character. Any other reward is the crew's."""
    changed_characters = [change.subject for change in entry.all(ev.Changed) if change.subject]
    if changed_characters:
        yield Clause(plain(changed_characters[0]), "used a travel voucher")
    elif reward := facts.removed(entry, Reward):
        yield Clause(CREW, f"used up a reward: {facts.reward(reward)}")
    else:
        yield Clause(CREW, "used up a reward")


def _write_letter(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    wrote = entry.first(ev.Wrote)
    sender = plain(wrote.signed) if wrote and wrote.signed else "someone"
    yield Clause(sender, "wrote to the crew")


def _name_port(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    for change in entry.all(ev.Changed):
        port = plain(str(change.after))
        yield Clause(CREW, f"was barred from {port}")


def _name_job(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    change = entry.first(ev.Changed)
    if change is None or not isinstance(change.thing, Job):
        return
    did = f"spelled out its **{plain(change.thing.title)}**"
    if title := name_given(entry):  # the Warden may keep the row's name as the title, and only write a brief
        did += f": {plain(title)}"
    yield Clause("the creditor", did)


def _name_agent(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    agent = plain(name_given(entry) or "someone")
    yield Clause("the creditor", f"sent {agent} along as its agent")


def _new_creditor(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    creditor_changes = [change for change in entry.all(ev.Changed) if change.field == "creditor"]
    if not creditor_changes:
        yield Clause("the creditor", "kept its name")
    for change in creditor_changes:
        creditor = plain(str(change.after))
        yield Clause(creditor, "took over the Debt" if change.before else "was named as the creditor")


def _correction(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    """An edit to a job, a contractor or a character: a new worth, salary or name."""
    for change in corrections(entry):
        name = change.thing.title if isinstance(change.thing, Job) else change.subject
        subject = plain(name or "someone")
        match change:
            case ev.Changed(field="worth"):
                yield Clause(subject, f"was revalued from {change.before} to {change.after}")
            case ev.Changed(field="salary", after=int(salary)):
                yield Clause(subject, f"was given a new salary of {cr(salary)} a month")
            case _:
                yield Clause(subject, f"was renamed {plain(str(change.after))}")


def _dismiss(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    for removed in entry.all(ev.Removed):
        yield Clause(WARDEN, f"struck off {facts.a_thing(removed.thing)}")


def _lift_conditions(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    conditions = facts.lifted(entry)
    subject = some_of(conditions) or "a condition"
    yield Clause(subject, "were lifted" if len(conditions) > 1 else "was lifted")


def _replace_gear(entry: Entry, *, answers_earlier_clause: bool) -> Clauses:
    gear = listed(replaced_gear(entry)) or "broken gear"
    yield Clause(CREW, f"replaced its {gear}")


# The maker for each action, by the action's key.
CLAUSE_MAKERS: dict[str, ClauseMaker] = {
    "add_character": _add_character,
    "add_condition": _naming_a_thing("conditions", "came under **{}**", otherwise="a condition"),
    "add_credits": _add_credits,
    "add_debt": _add_debt,
    "add_fine": _add_fine,
    "add_job": _add_job,
    "add_outlaw": _score_moved("outlaw"),
    "add_reward": _add_reward,
    "borrow": _borrow,
    "call_check": _call_check,
    "captured": _captured,
    "check": _check,
    "count_as_reduced": _lift_conditions,
    "dismiss": _dismiss,
    "dismiss_contractor": _dismiss_contractor,
    "drop_job": _naming_a_thing("jobs", "gave up {}", otherwise="a job"),
    "edit_character": _correction,
    "edit_contractor": _correction,
    "edit_crew": _new_creditor,
    "edit_job": _correction,
    "escape": _fixed_words("escaped arrest", as_an_answer="escaped"),
    "fail_job": _naming_a_thing("jobs", "failed {}", otherwise="a job"),
    "fight_off": _fixed_words("fought off the repossession squad"),
    "finish_leave": _finish_leave,
    "free": _fixed_words("was freed from custody"),
    "give_credits": _give,
    "hire": _hire,
    "lift_condition": _lift_conditions,
    "lose_pursuers": _fixed_words("shook off the authorities"),
    "loyalty_save": _loyalty_saves,
    "loyalty_saves": _loyalty_saves,
    "name_agent": _name_agent,
    "name_creditor": _new_creditor,
    "name_job": _name_job,
    "name_port": _name_port,
    "pay_at_office": _paying("a fine", as_an_answer="paid it at an office", where=" at an office"),
    "pay_bribe": _paying("a bribe", as_an_answer="paid it"),
    "pay_job": _end_job,
    "pay_now": _paying("a fine", as_an_answer="paid on the spot"),
    "pay_salary": _pay_salary,
    "payday": _income,
    "reduce_debt": _score_moved("debt"),
    "reduce_outlaw": _score_moved("outlaw"),
    "refuse_bribe": _refuse_bribe,
    "remove_character": _remove_character,
    "replace_gear": _replace_gear,
    "repossess": _fixed_words("went ahead", subject="the repossession"),
    "resist_arrest": _fixed_words("resisted arrest"),
    "set_debt": _score_corrected("debt"),
    "set_outlaw": _score_corrected("outlaw"),
    "settle_repossession": _fixed_words("was settled", subject="the repossession"),
    "shadow_job": _end_job,
    "share_out": _income,
    "spend_credits": _spend,
    "start_leave": _start_leave,
    "surrender": _surrender,
    "take_outlaw": _take_outlaw,
    "take_ticket": _take_ticket,
    "use_reward": _use_reward,
    "write_letter": _write_letter,
}
