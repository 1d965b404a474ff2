"""A crew's standing and everything it has open, and the list of a server's crews."""

from collections.abc import Iterator, Sequence

from bot.rules.credits import cr
from bot.rules.crew import Crew
from bot.rules.model import Track
from bot.rules.odds import failure_percent
from bot.rules.things import Character, Condition, Contractor, Fine, Matter, Thing
from bot.store.crews import Account, Listed
from bot.store.people import Membership
from bot.ui.controls import controls
from bot.ui.markup import counted, plain
from bot.ui.message import Reply, button, custom_id, menu, packed
from bot.ui.pages import Block, page_of

HEADINGS = {
    "matters": "Waiting for an answer",
    "leave": "On leave",
    "conditions": "Conditions",
    "fines": "Fines",
    "jobs": "Jobs",
    "rewards": "Rewards",
    "characters": "Characters",
    "contractors": "Contractors",
}


def status(account: Account, members: Sequence[Membership] = (), page_number: int = 1) -> Reply:
    crew = account.crew
    page = page_of([*_open(account), *_roster(account, members), *_table(account, members)], page_number)
    page.blocks.insert(0, Block(standing(crew)))
    embed = page.card("Retired" if account.retired else None, crew=crew.name)
    turns = page.turns(lambda to: custom_id("status", account.id, to))
    if account.retired:
        return Reply(embed, packed(turns))
    join = button("Add my character", custom_id("character", account.id))
    listed = [(block.thing.label, block.thing.id) for block in page.blocks if block.thing]
    dismiss = [menu("Warden: dismiss something", custom_id("dismiss", account.id), listed)] if listed else []
    return Reply(embed, [*packed(page.controls), *packed(dismiss), [*turns, join]])


def standing(crew: Crew) -> str:
    lines = [_score(crew, "debt"), _score(crew, "outlaw")]
    if crew.creditor:
        lines.append(f"Creditor: {plain(crew.creditor)}")
    if crew.purse and crew.house_rules.track_credits:
        lines.append(f"Purse: {cr(crew.purse)}")
    return "\n".join(lines)


def crew_list(crews: Sequence[Listed], page_number: int = 1) -> Reply:
    lines = (f"**{plain(c.name)}** · Debt {c.debt} · Outlaw {c.outlaw} · <#{c.channel_id}>" for c in crews)
    page = page_of(map(Block, lines if crews else ["An admin can start one with `/crew register`."]), page_number)
    embed = page.card(counted(len(crews), "crew") if crews else "No crews yet")
    return Reply(embed, packed(page.turns(lambda to: custom_id("crews", "", to))))


def described(crew: Crew, thing: Thing) -> str:
    match thing:
        case Condition(terms=terms, note=note):
            about = f" ({plain(note)})" if note else " (port not named yet)" if thing.kind == "lockout" else ""
            return f"**{terms.name}**{about}: {terms.rule[0].lower()}{terms.rule[1:]} until {terms.until}"
        case Fine(amount=amount, pay_now=pay_now):
            return f"{cr(amount)}, {'payable on the spot' if pay_now else 'a ticket to pay at an office'}"
        case Matter(contractors=concerned) if concerned:
            return f"{thing.label}: {counted(len(concerned), 'contractor')} undecided"
        case Character():
            return _character(crew, thing)
        case Contractor(name=name, salary=salary, loyalty=loyalty):
            return f"**{plain(name)}** · Loyalty {loyalty} · {cr(salary)} a month"
    return plain(thing.label.removeprefix("Job: "))


def _score(crew: Crew, track: Track) -> str:
    score = crew.score(track)
    return f"**{track.title()} {score}** · {failure_percent(score)} to fail a check"


def _character(crew: Crew, one: Character) -> str:
    facts = (
        f"**{plain(one.name)}**",
        f"Stress {one.stress} (min {one.min_stress})",
        crew.house_rules.track_credits and cr(one.credits),
        one.vouchers and counted(one.vouchers, "voucher"),
        one.away and "away",
    )
    return " · ".join(fact for fact in facts if isinstance(fact, str))


def _open(account: Account) -> Iterator[Block]:
    for thing in account.crew.open_things:
        yield Block(described(account.crew, thing), HEADINGS[thing.shelf], controls(account, thing, named=True), thing)


def _roster(account: Account, members: Sequence[Membership]) -> Iterator[Block]:
    crew, names = account.crew, {member.id: member.name for member in members}
    for character in crew.characters:
        player = names.get(account.played_by.get(character.id, ""))
        yield Block(described(crew, character) + (f" · {plain(player)}" if player else ""), HEADINGS[character.shelf])
    for contractor in crew.contractors:
        yield Block(described(crew, contractor), HEADINGS[contractor.shelf])


def _table(account: Account, members: Sequence[Membership]) -> Iterator[Block]:
    for seat, warden in (("Warden", True), ("Players", False)):
        names = [plain(member.name) for member in members if member.warden == warden]
        for start in range(0, len(names), 10):
            yield Block(f"{seat}: {', '.join(names[start : start + 10])}", "At the table")
    if members and account.role_id:
        yield Block(f"Everyone with <@&{account.role_id}>", "At the table")
