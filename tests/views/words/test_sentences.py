import pytest

from bot.rules.actions import debt, jobs, lasting, law, outlaw, roster, warden
from bot.rules.actions.law import PayAtOffice, PayNow, ResistArrest
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.warden import AddFine
from tests.helpers.steps import OUTLAW, under
from tests.helpers.table import DAY
from tests.helpers.written_logs import WHEN, moving_debt, written_change

FINED, BRIBE, ARREST = (OUTLAW, 1, 2), (OUTLAW, 6, 4), (OUTLAW, 11)


async def test_a_reason_follows_a_colon_unless_the_sentence_has_one(books):
    await books.open()
    await books.do(jobs.AddJob(title="Heist", worth=2), reason="From Oda")
    await books.do(warden.AddFine(amount=5), reason="Why not?")
    assert await books.story() == ["A job came up, worth 2: Heist (*From Oda*).", "The crew was fined 5cr: *Why not?*"]


async def test_characters_join_in_one_sentence_unless_one_has_a_reason(books):
    await books.open()
    for name, reason in (("Ada", None), ("Brann", None), ("Cole", "A stowaway"), ("Dara", None)):
        await books.do(roster.AddCharacter(name=name), reason=reason)
    assert await books.story() == [
        "Ada and Brann joined the crew.",
        "Cole joined the crew: *A stowaway*.",
        "Dara joined the crew.",
    ]


async def test_an_answer_that_a_later_evening_took_back_has_a_line_of_its_own(books):
    await books.open(outlaw=12)
    await books.play(BRIBE, law.PayBribe())
    paid = await books.last()
    books.services.clock.now += DAY
    await books.take_back(paid, reason="They lied")
    assert await books.story() == [
        "The crew was asked for a bribe of 2,000cr.",
        "Later taken back: the crew paid a bribe of 2,000cr.",
        "The Warden took back an earlier entry, in which the crew paid a bribe of 2,000cr. Why: *They lied*.",
    ]


async def test_a_reversal_says_how_a_score_moved_unless_its_sentence_does(books):
    await books.open(debt=5)
    await books.play((debt.AddDebt(amount=2), 20), outlaw.AddOutlaw(amount=3))
    books.services.clock.now += DAY
    await books.undo()
    await books.undo()
    books.services.clock.now += DAY
    await books.redo()
    assert (await books.story())[-3:] == [
        "The Warden took back an earlier entry, in which Outlaw rose by 3.",
        "The Warden took back an earlier entry, in which the crew took on 2 Debt. Debt fell by 2.",
        "The Warden put back an earlier entry, in which the crew took on 2 Debt. Debt rose by 2.",
    ]


async def test_what_is_still_open_is_listed_with_what_ends_it(books):
    await books.open(debt=12, outlaw=12)
    await books.play(warden.AddFine(amount=500), under("lockout", "Tyr"), lasting.AddNote(note="Owes Oda"))
    await books.play(jobs.AddJob(title="Heist", worth=2), warden.AddReward(kind="cargo"), FINED)
    assert (await books.recap()).body.partition("**Still open**\n")[2].splitlines() == [
        "- Lockout (Tyr), until Debt is 0",
        "- A ticket for 500cr",
        "- A fine of 1,000cr",
        "- Heist, worth 2",
        "- Cargo",
        "- *Owes Oda*",
    ]


async def test_what_was_later_taken_back_starts_its_further_sentences_with_a_capital(books):
    await books.open(outlaw=20)
    await books.do(outlaw.TakeOutlaw(favor="fuel"), 11)
    books.services.clock.now += DAY
    await books.undo()
    assert (await books.story())[0] == (
        "Later taken back: the crew took more Outlaw for a jump's fuel. The authorities found the crew. "
        "The crew faced **Imprisonment**."
    )


async def test_a_score_that_did_not_move_over_the_evening_is_given_once(books):
    await books.open(debt=3, outlaw=1)
    await books.do(outlaw.AddOutlaw(amount=2))
    assert "**Debt 3** · **Outlaw 1 → 3**" in await books.recap()


async def test_a_reversal_of_an_entry_that_is_not_in_the_log_is_told_without_it(books):
    rewound = {"type": "rewound", "direction": "undo", "number": 0, "action": {"key": "payday"}}
    await books.bring_in([{"at": WHEN, "events": [rewound]}])
    assert await books.story() == ["The Warden took back an earlier entry."]


@pytest.mark.parametrize(
    ("key", "line"), [("call_check", "The Warden called for a check: *Customs*."), ("check", "Debt Check: *Customs*.")]
)
async def test_a_check_that_records_neither_its_call_nor_its_die_is_told_by_its_reason(books, key, line):
    await books.bring_in([{"action": {"key": key}, "reason": "Customs", "events": [written_change("purse", 1, 2)]}])
    assert await books.story() == [line]


@pytest.mark.parametrize(
    ("key", "event", "line"),
    [
        ("set_debt", written_change("debt", 3, 5), "Debt was corrected from 3 to 5."),
        ("set_debt", written_change("purse", 1, 2), "Debt stayed as it was."),
        ("add_outlaw", written_change("purse", 1, 2), "Outlaw stayed as it was."),
    ],
)
async def test_an_entry_with_no_score_beside_it_is_not_given_one(books, key, event, line):
    await books.bring_in([{"action": {"key": key}, "events": [event]}])
    assert await books.story() == [line]


@pytest.mark.parametrize(
    ("key", "before", "after", "told"),
    [("add_debt", 3, None, "Debt added."), ("reduce_debt", None, 2, "Debt reduced.")],
)
async def test_a_change_with_one_side_missing_is_told_by_its_title_alone(books, key, before, after, told):
    await books.bring_in([moving_debt(before, after, key)])
    assert await books.story() == [told]


async def test_a_reversal_of_an_entry_with_no_sentence_gives_its_title(books):
    undo = {"at": "2026-01-02T20:00:00Z", "events": [{"type": "rewound", "direction": "undo", "number": 1}]}
    await books.bring_in([{"at": "2026-01-01T20:00:00Z", "title": "A brawl"}, undo])
    assert await books.story() == ["The Warden took back an earlier entry (A brawl)."]


async def test_the_first_release_is_told_from_its_titles_and_labels(books):
    called = {"title": "Outlaw Check called", "reason": "Customs", "events": [{"type": "added", "label": "A check"}]}
    job = {"type": "removed", "label": "Job: Heist (worth 2)"}
    done = {"title": "Shadow work done", "events": [job, {"type": "added", "label": "Cargo"}]}
    await books.bring_in([called, done])
    assert await books.story() == [
        "The Warden called for an Outlaw Check: *Customs*.",
        "The crew finished Heist in the shadows, for Cargo.",
    ]
    assert (await books.opened(2)).lines == ["On the books: Cargo", "Off the books: Job: Heist (worth 2)"]


async def test_steps_of_outlaw_that_go_one_way_are_added_up(books):
    await books.aboard(outlaw=15, credits=9000)
    await books.play(AddFine(amount=500), (PayAtOffice(), 1, 1), PayNow())
    assert (await books.story())[-1].endswith("Outlaw fell by 2.")


async def test_the_authorities_find_the_crew_only_once(books):
    await books.open(outlaw=20)
    await books.play((AddOutlaw(amount=1), 12), (ResistArrest(), 3, 8))
    assert " ".join(await books.story()).count("found the crew") == 1
