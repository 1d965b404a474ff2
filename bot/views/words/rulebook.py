"""The rules in prose, as a crew's house rules have them. A dagger marks a ruling of ours."""

from bot.rules.credits import cr
from bot.rules.state.house_rules import HouseRules
from bot.rules.tables.effects import PRICE_PER_PIP

CREDIT = "Debt and Outlaw rules by Jack Shirai. This bot is unofficial."
RULING = "† marks our ruling, where the rules are silent or open"

_ENTERED_DICE = "\n\nBy house rule, players may enter dice that they rolled at the table."
_CREDITS = """\
- Each character has credits, and the crew has a purse. A **share** belongs to each character who is here, and to \
each player who is here, has no character and keeps their own sheet. The bot asks about such a player, and asks again \
only when the answer may no longer hold.†
- Income is split evenly among the shares, and the remainder goes to the purse. A sheet's share does not pass through \
the books, and with no roster all income goes on the sheets.†
- A crew bill comes from the purse first, then as evenly as possible from the same shares. A sheet is taken to afford \
its even part.†
- A bill the crew cannot cover stays open. **Paid from sheets** takes what the purse holds, and orders the rest off \
the sheets in even parts. A character's part also comes off the books, as far as they hold it. With no roster and an \
empty purse that happens at once. Frozen blocks both, and giving too.†
- Your sheet is the truth, so you may add to your own character's credits, or correct them.†"""
_NO_CREDITS = "- By house rule the books hold no credits. Results say what to write on your sheets."


def topics(house: HouseRules) -> dict[str, str]:
    """The text of each topic of `/rules`, by its title."""
    standard = HouseRules()
    floor_s, floor_a, floor_b, floor_c, floor_x = house.stress_floors
    floors_ending = _sentence_ending(is_standard=house.stress_floors == standard.stress_floors)
    leave_cost = house.leave_cost or "no"
    leave_cost_ending = _sentence_ending(is_standard=house.leave_cost == standard.leave_cost)
    entered_dice_text = _ENTERED_DICE if house.players_enter_dice else ""
    credits_text = _CREDITS if house.track_credits else _NO_CREDITS
    return {
        "Checks": f"""\
A crew has **Debt**, owed to a creditor, and **Outlaw**, how hard it is hunted. Each runs from 0 to 20, and a crew \
can have both. A crew of outlaws usually starts at Outlaw 5–15, though any start is allowed.†

A **check** is one d20, the Panic Die. Above the score passes. Equal or below fails, and that same die is the row on \
the table, as in a Panic Check. So 0 never fails, 20 always does, and at Debt 12 rows 13–20 cannot come up.

With advantage, roll two and keep a pass if there is one, or else the lower. With disadvantage, keep a failure if \
there is one, and the higher of two.†{entered_dice_text}""",
        "Debt": f"""\
Four things call for a Debt Check. The bot rolls by itself when Debt rises and when Shore Leave ends. The table \
calls one after a significant period of idleness, without real work, or for angering or upsetting the creditor.

- One gain makes one check, against the new Debt. Starting Debt makes none.†
- Debt never passes 20. A gain that would is refused whole.†
- Wages, upkeep, simple repairs, fuel and warp cores go on the creditor's tab, while there is Debt.† A signing bonus \
is the crew's own bill.
- {_borrowing(house)}
- Debt is **reduced** when a job or the Warden lowers it. A correction makes no check, and is no reduction \
unless the Warden counts it as one, but reaching 0 by any route ends every condition that waits on Debt.†""",
        "Conditions": """\
- The bot enforces Credit Limit, Frozen and a named Lockout port by refusing. Lockdown, Assurance and Chaperone \
belong to the fiction, so it only reminds you.†
- A condition that comes up again does not stack. Its rise in Minimum Stress does apply again, and each Lockout bars \
another port.†
- Consolidation's second roll is not a check: any row can come up, Consolidation included.†
- Opportunity is worth 2, and Headhunter makes one save for each contractor.†
- With no roster or no contractors on the books, a result says what to do by hand.†""",
        "Jobs and Payday": """\
Work is priced in Debt. A routine job is worth 1. A drawn-out or tricky one, or a rich salvage haul, is worth 2–3. \
A well-planned heist or a heroic deed is worth 4 and up.

When a job is paid, Debt falls by its worth and the crew splits a **Payday** of 2d10 × 1,000cr.

- There is one Payday whatever the worth, and none for a job worth 0.†
- Any finished job, shadow work included, sends the Chaperone home.†
- For trade and mining, the Warden grants a Payday alone.
- A failed job pays nothing and lowers no Debt. It still sends the Chaperone home.†
- For outlaws, meaning a crew at Debt 0 with Outlaw 5 or more, a new job is shadow work unless the Warden says not.†
- A job may have a brief, which everyone can read, and a catch, which only the Warden can.""",
        "Shore Leave": f"""\
Starting leave costs {leave_cost} Debt{leave_cost_ending} Finishing it \
restores full Health, though Wounds may remain, lowers Stress to what the port allows, and makes a Debt Check.
- Stress falls to {floor_s} at an S-class port, and to {floor_a}, {floor_b}, {floor_c} and {floor_x} at classes \
A, B, C and X{floors_ending} It never goes below Minimum Stress, and leave never raises it.
- {_leave_checks(house)}
- Under a Lockout the port must be named. A leave under way can always be finished.†""",
        "Outlaw": f"""\
Outlaw rises, usually by 1, when the crew is present at a crime that could be traced to it, resisting arrest \
included. A gain makes no check. The crew may also **take** 1 Outlaw for an underworld lead, or for a jump's fuel or \
warp cores when no employer supplies them.

An Outlaw Check is due at any dealing with an official who might look at the records.

- A gain past 20 adds what fits,† then makes a check at once, and the authorities learn where the crew is.
- A fine or a bribe is 1d10 × {cr(PRICE_PER_PIP)}.
- **Pay now** lapses at the next Outlaw Check, finished job or start of leave. The fine then stays as a ticket.†
- At an office the check comes first, and the fine is paid whatever the result.†
- A bribe or arrest stays until it is answered or dismissed. Meanwhile no fine can be paid at an office, and only \
a check that the Warden rolls or calls replaces it. A gain past 20 keeps it.†
- The Warden may rule that the crew escaped an arrest, at no cost.†
- A crew that resists may still be captured, until its next Outlaw Check. That leads to the custody that surrender \
would have, or under Termination to awaiting execution.†""",
        "Shadow work": """\
Outlaws are shut out of most Company contracts, and find legal purchases hard. The bot leaves that to the Warden. \
Their employers pay in kind, scaled to what the job would be worth. Debt does not fall.†

- **Lie low**, typical for worth 1: one Shore Leave that costs no Debt and lowers Outlaw by 2. Credit Limit does not \
block it, and it ends with the usual check.†
- **Bribes**: Outlaw falls by the job's worth, or by what the Warden says.†
- **New identity**: with new credentials or a new transponder, Outlaw falls to 5, and never rises to it.†
- **Cargo, a salvage lead, drugs, ship work, cyberware or a contact** on retainer: held until the crew uses it. Cargo \
can be swapped for travel expenses, a Payday or both.

The crew can bargain for a Payday, travel expenses, or Moonlighting pay up front, though the employer has the upper \
hand. The Warden grants the last two as credits.†""",
        "Stress, Loyalty and credits": f"""\
- Stress and Minimum Stress start at 2 and stop at 20. Stress past 20 comes off a relevant Stat or Save.
- A Loyalty save is d100, read 00–99. Under Loyalty passes, and 90–99 always fails.
- Whoever is marked **away** is left out of splits, bills, leave and table results.†
{credits_text}""",
    }


def _sentence_ending(*, is_standard: bool) -> str:
    """A standard figure is our ruling, and gets a dagger. Any other is the crew's own."""
    return ".†" if is_standard else ", by house rule."


def _borrowing(house: HouseRules) -> str:
    if not house.borrowing:
        return "By house rule, this crew cannot borrow."
    return (
        "The crew may **borrow** 1 Debt for cash (2d10 × 1,000cr, which arrives before the check†), a ship upgrade "
        "worth up to 5mcr, a major repair, or cybermods. This comes from the author's later edition."
    )


def _leave_checks(house: HouseRules) -> str:
    if house.leave_checks_twice:
        return (
            "By house rule there is also a check at the start, unless the crew is lying low. At Debt 0 there is none."
        )
    return "The cost and the leave are one event with one check, and none at Debt 0.† A house rule can add one."
