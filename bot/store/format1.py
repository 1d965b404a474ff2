"""The upgrade step from format 1, which stored English where format 2 stores facts.

Every sentence here is one that format 1 wrote, so none of them follows today's wording. The input may come from
anyone: whatever is not as expected is passed on unchanged, for validation to refuse.
"""

import re
from typing import Any

Document = dict[str, Any]

# An entry's title, to the key of its action.
_ACTIONS = {
    "Arrest resisted": "resist_arrest",
    "Borrowed": "borrow",
    "Bribe paid": "pay_bribe",
    "Bribe refused": "refuse_bribe",
    "Character added": "add_character",
    "Character edited": "edit_character",
    "Character removed": "remove_character",
    "Condition added": "add_condition",
    "Condition lifted": "lift_condition",
    "Contractor dismissed": "dismiss_contractor",
    "Contractor edited": "edit_contractor",
    "Contractor hired": "hire",
    "Credits added": "add_credits",
    "Credits corrected": "set_credits",
    "Credits spent": "spend_credits",
    "Crew edited": "edit_crew",
    "Crew imported": "import",
    "Crew registered": "register",
    "Crew restored": "restore",
    "Crew retired": "retire",
    "Debt Check": "check",
    "Debt Check called": "call_check",
    "Debt added": "add_debt",
    "Debt corrected": "set_debt",
    "Debt reduced": "reduce_debt",
    "Dismissed": "dismiss",
    "Fine added": "add_fine",
    "Fine paid": "pay_now",
    "House rules changed": "set_house_rules",
    "Job done": "pay_job",
    "Job dropped": "drop_job",
    "Job edited": "edit_job",
    "Job posted": "add_job",
    "Leave over": "finish_leave",
    "Loyalty save": "loyalty_save",
    "New creditor": "name_creditor",
    "Outlaw Check": "check",
    "Outlaw Check called": "call_check",
    "Outlaw added": "add_outlaw",
    "Outlaw corrected": "set_outlaw",
    "Outlaw reduced": "reduce_outlaw",
    "Outlaw taken": "take_outlaw",
    "Payday": "payday",
    "Player removed": "remove_player",
    "Port named": "name_port",
    "Redo": "redo",
    "Reward added": "add_reward",
    "Reward used": "use_reward",
    "Salary paid": "pay_salary",
    "Shadow work done": "shadow_job",
    "Shore Leave": "start_leave",
    "Surrendered": "surrender",
    "Table edited": "edit_row",
    "Table reset": "reset_rows",
    "Ticket taken": "take_ticket",
    "Undo": "undo",
    "Welcome aboard": "add_players",
}
# How each kind of thing that the recap calls by name was labelled. The one group is its name.
_LABELS = {
    "characters": re.compile(r"(.+) \(Stress \d+, minimum \d+(?:, [\d,]+cr)?\)"),
    "contractors": re.compile(r"(.+) \(contractor, [\d,]+cr a month, Loyalty \d+\)"),
    "conditions": re.compile(r"(Credit Limit|Lockdown|Assurance|Frozen|Chaperone|Lockout)(?:: .+)?"),
    "jobs": re.compile(r"Job: (.+) \(worth \d+\)"),
    "leave": re.compile(r"(?:Shore Leave|Lying low) at (.+)"),
}
# A waiting button named its action by its class. This gives the action's key.
_WAITING = {
    "AddDebt": "add_debt",
    "Check": "check",
    "Hire": "hire",
    "PayAtOffice": "pay_at_office",
    "PayBribe": "pay_bribe",
    "PayNow": "pay_now",
    "PaySalary": "pay_salary",
    "RemoveCharacter": "remove_character",
    "SpendCredits": "spend_credits",
}
# Arguments that keep an old button from asking a question that it did not ask when it was stored.
_ANSWERED_ALREADY: dict[str, Document] = {
    "check": {"again": True},
    "remove_character": {"fate": "left"},
    "spend_credits": {"crew_bill": True},
}


def upgrade_entry(entry: Any) -> Any:
    """Give the entry the action that its title stands for, and upgrade its events. It is changed in place."""
    if not isinstance(entry, dict):
        return entry
    title = entry.get("title")
    if isinstance(title, str) and title in _ACTIONS:
        entry.setdefault("action", {"key": _ACTIONS[title]})
    events = entry.get("events")
    if isinstance(events, list):
        upgraded = []
        for event in events:
            upgraded += _upgraded_event(event)
        entry["events"] = upgraded
    return entry


def upgrade_offer(offer: Document, revision: int) -> Document:
    """Upgrade a waiting button. It is guarded against any change to the crew since `revision`."""
    key = _WAITING[offer["action"]]
    arguments = offer["arguments"]
    # Format 1 had four names for `target`: two for a name that was typed, and two for an id.
    for name in ("character", "fine"):
        if typed := arguments.pop(name, None):
            arguments["target"] = typed
    for name in ("id", "nepotism"):
        if thing_id := arguments.pop(name, None):
            arguments["target"] = {"id": thing_id}
    arguments |= _ANSWERED_ALREADY.get(key, {})
    return offer | {"action": key, "arguments": arguments, "expected": [[{"on": "anything"}, str(revision)]]}


def _upgraded_event(event: Any) -> list[Any]:
    """Return the events that stand for one old event. A payment becomes two: the payment, and how it was split."""
    match event:
        case {"type": "added" | "removed" as kind, "label": str(label), **rest}:
            thing = _thing(rest.pop("id", "0"), label)
            return [{"type": kind, "thing": thing, **rest}]
        case {"type": "paid", "total": total, **rest}:
            split = {"type": "split", "total": total, "each": rest.pop("share", None)}
            return [{"type": "paid", "total": total, **rest}, split]
    return [event]


def _thing(thing_id: object, label: str) -> Document:
    """Return a `Format1Thing` as JSON, with its kind and name if they can be read from its label."""
    thing = {"shelf": "format_1", "id": thing_id, "words": label}
    for list_name, pattern in _LABELS.items():
        match = pattern.fullmatch(label[:400])  # cut short, so that a huge label cannot make the match slow
        if match and match[1].strip():
            return thing | {"was": list_name, "name": match[1]}
    return thing
