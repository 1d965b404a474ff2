"""Random moves, as people would type them. Each names what it is done to."""

from typing import NamedTuple

from bot.rules.actions import (
    checks,
    contractors,
    creditor,
    debt,
    house,
    income,
    jobs,
    lasting,
    law,
    leave,
    outlaw,
    purse,
    quiet,
    rewards,
    roster,
    warden,
)
from bot.rules.engine.game import Action
from bot.rules.state.things import CONDITIONS

NAMES = ("Ada", "Brann", "Cole")
ADAS_ID = "0000000000000ada"  # a gift names its giver by id, so she has this one in every campaign
SUBJECTS = ("debt", "law", "money", "stress", "staff")


class Move(NamedTuple):
    action: Action
    faces: tuple = ()  # for its d20s. Any other die is rolled
    by_player: bool = False


def random_move(rng, subject):
    """Mostly on one subject, so that moves bear on each other."""
    choices = _moves(rng)
    move = rng.choice(choices[subject if rng.random() < 0.85 else rng.choice(SUBJECTS)])
    return move if isinstance(move, Move) else Move(move)


def move_on_paper(rng):
    """For a crew whose credits are not tracked: splits, and whatever changes who is among them."""
    who = rng.choice(NAMES)
    splits = [income.Payday(), income.ShareOut(amount=6000)] * 2
    others = [
        roster.EditCharacter(target=who, away=rng.random() < 0.7),
        roster.EditCharacter(target=who, away=rng.random() < 0.7),
        roster.AddCharacter(name="Cole"),
        purse.SpendCredits(amount=300, target=who),
    ]
    return Move(rng.choice([*splits, *others]))


def _moves(rng):
    pick, few, who = rng.choice, rng.randint(1, 3), rng.choice(NAMES)
    amount, condition = pick((300, 500, 1000, 1001)), pick(list(CONDITIONS))
    row, stop = pick((1, 3, 4, 5, 7, 9, 12, 14, 16, 17, 18, 20)), pick((1, 2, 7, 12, 17, 20))
    job = jobs.PayJob(worth=few, unlisted=True)
    shadow = jobs.ShadowJob(reward=pick(("new_identity", "bribes", "cargo", "lie_low")), worth=few, unlisted=True)
    bill = purse.SpendCredits(amount=amount, crew_bill=True)

    def debt_check(*faces):
        return Move(checks.Check(track="debt"), (pick(faces),))

    return {
        "debt": [
            job,
            shadow,
            debt.ReduceDebt(amount=few),
            Move(debt.AddDebt(amount=few), (row,)),
            debt.SetDebt(value=pick((0, 2, 17))),
            debt_check(row),
            warden.AddCondition(kind=condition),
            warden.LiftCondition(target=condition),
            jobs.AddJob(title="Heist", worth=2, shadow=False),
            jobs.PayJob(target="Heist"),
            pick((lasting.ReplaceGear(target="replacements"), lasting.ReplaceGear(piece=pick(("armor", "items"))))),
        ],
        "law": [
            shadow,
            Move(outlaw.AddOutlaw(amount=few), (stop,)),
            outlaw.ReduceOutlaw(amount=few),
            outlaw.SetOutlaw(value=pick((1, 6, 19))),
            Move(checks.Check(track="outlaw"), (stop,)),
            Move(checks.Check(track="outlaw", again=True), (stop,), by_player=True),
            checks.CallCheck(track="outlaw"),
            warden.AddFine(amount=500),
            Move(law.PayAtOffice(target="Fine of 500cr"), (stop,)),
            law.PayBribe(target="bribe"),
            law.RefuseBribe(target="bribe"),
            law.Surrender(target="imprisonment"),
            Move(law.ResistArrest(target=pick(("imprisonment", "execution"))), (stop,)),
            lasting.Free(target="custody"),
        ],
        "money": [
            bill,
            bill,
            purse.SpendCredits(amount=amount, target=who),
            purse.AddCredits(amount=amount, target=pick((who, None))),
            purse.SetCredits(amount=amount, target=who),
            purse.GiveCredits(giver=ADAS_ID, target=pick(("Brann", "purse")), amount=amount),
            income.Payday(),
            income.ShareOut(amount=amount, from_purse=pick((True, False))),
            Move(debt.Borrow(loan="cash"), (row,)),
            debt_check(16, 12),
            quiet.SetAway(target=who, away=pick((True, False))),
            roster.AddCharacter(name="Cole"),
            roster.RemoveCharacter(target=who, fate="left", credits="purse"),
        ],
        "stress": [
            debt_check(1, 3, 7),
            debt_check(3, 17),
            leave.StartLeave(port_class=pick("SBX"), port="Prospero"),
            Move(leave.FinishLeave(), (row,)),
            roster.EditCharacter(target=who, stress=pick((3, 9, 20))),
            roster.EditCharacter(target=who, min_stress=pick((2, 20))),
            roster.EditCharacter(target=who, away=pick((True, False))),
            quiet.StepStress(target=who, by=pick((-1, 1))),
            roster.AddCharacter(name="Cole"),
            rewards.UseReward(target=who),
        ],
        "staff": [
            contractors.Hire(name=pick(("Dimas", "Eze")), salary=500, loyalty=50, bonus=pick((0, amount))),
            contractors.EditContractor(target="Dimas", salary=amount),
            contractors.DismissContractor(target="Eze"),
            debt_check(10, 15),
            contractors.PaySalary(target="payroll"),
            contractors.RollForAll(target="headhunter"),
            house.SetHouseRules(changes={"leave_cost": few}),
            leave.StartLeave(port_class="B", port="Prospero"),
        ],
    }


def move_for_the_statement(rng):
    pick, some = rng.choice, rng.randint(1, 7)
    fate = pick(("died", "left"))
    reward = pick(("bribes", "bribes", "new_identity", "lie_low"))
    move = pick(
        [
            Move(debt.AddDebt(amount=some), (pick((3, 20)),)),
            Move(debt.AddDebt(amount=some), (20,)),
            debt.ReduceDebt(amount=some),
            debt.SetDebt(value=pick((0, 3, 18))),
            Move(debt.Borrow(loan="cash"), (20,)),
            Move(checks.Check(track="debt"), (pick((1, 3, 20)),)),
            income.Payday(),
            jobs.AddJob(title="Heist", worth=some, shadow=False),
            pick((jobs.FailJob(target="Heist"), jobs.FailJob(unlisted=True))),
            jobs.EditJob(target="Heist", worth=some),
            jobs.PayJob(target="Heist"),
            jobs.PayJob(worth=pick((0, some)), unlisted=True),
            jobs.ShadowJob(reward=reward, worth=some, unlisted=True, payday=pick((True, False))),
            jobs.ShadowJob(reward="bribes", target="Heist"),
            outlaw.AddOutlaw(amount=some),
            outlaw.AddOutlaw(amount=some),
            outlaw.ReduceOutlaw(amount=some),
            outlaw.SetOutlaw(value=pick((0, 1, 19))),
            outlaw.TakeOutlaw(favor="fuel"),
            Move(checks.Check(track="outlaw"), (pick((1, 11, 20)),)),
            law.PayNow(),
            law.ResistArrest(),
            warden.AddFine(amount=10),
            Move(law.PayAtOffice(), (20,)),
            leave.StartLeave(port_class="B", port="Tyr", lie_low=pick((True, False))),
            Move(leave.FinishLeave(), (20,)),
            creditor.EditCrew(creditor=pick(("Halcyon", "Tethys", "Obol"))),
            contractors.Hire(name="Pike", salary=1, loyalty=1),
            contractors.DismissContractor(target="Pike", fate=pick((None, fate))),
            roster.AddCharacter(name="Cole"),
            roster.RemoveCharacter(target="Cole", fate=fate, credits="purse"),
        ]
    )
    return move if isinstance(move, Move) else Move(move)
