import pytest

from bot.records import Logged
from bot.rules.actions.contractors import Hire, LoyaltySave, RollForAll
from bot.rules.actions.house import EditRow, SetHouseRules
from bot.rules.actions.jobs import AddJob, EditJob
from bot.rules.actions.lasting import AddNote, RemoveNote
from bot.rules.actions.law import ResistArrest
from bot.rules.actions.outlaw import AddOutlaw
from bot.rules.actions.roster import RemoveCharacter
from bot.rules.actions.warden import AddFine, AddReward
from bot.rules.state.entry import Entry
from bot.rules.state.events import Added
from bot.rules.state.things import Matter
from bot.service.requests import OneOff, SecretCheck, Undo
from bot.service.unit_of_work import Receipt
from bot.views import results
from bot.views.message import Tone
from bot.views.verbs import Verb, custom_id
from tests.helpers.rules import as_record, character, crew, do
from tests.helpers.steps import DEBT, OUTLAW
from tests.helpers.views import result, shown
from tests.helpers.without_discord import Said


@pytest.mark.parametrize(
    ("fate", "retired", "labels"),
    [("died", False, ["Add my character", "Console"]), ("died", True, ["Console"]), ("left", False, ["Console"])],
)
def test_a_death_offers_a_new_character_while_the_crew_plays(fate, retired, labels):
    before = crew(characters=[character("Ada")])
    assert result(before, RemoveCharacter(fate=fate), retired=retired).labels == labels


@pytest.mark.parametrize(("retired", "labels"), [(False, ["Captured (Warden)", "Console"]), (True, ["Console"])])
def test_a_crew_that_resisted_can_be_captured_until_it_retires(retired, labels):
    arrested = do(crew(outlaw=12), OUTLAW, 11).crew
    assert result(arrested, ResistArrest(), retired=retired).labels == labels


@pytest.mark.parametrize(("face", "tone"), [(4, Tone.PASSED), (3, Tone.FAILED)])
def test_a_check_is_colored_by_how_it_went(face, tone):
    assert result(crew(debt=3), DEBT, face).reply.embed.tone is tone


async def test_suggest_comes_with_a_row_and_comes_back_with_a_redo(books):
    await books.open(debt=8)
    assert "Suggest (Warden)" in (await books.do(DEBT, 8)).labels
    await books.undo()
    assert "Suggest (Warden)" in (await books.redo()).labels


async def test_a_take_back_cannot_itself_be_taken_back(books):
    await books.open()
    await books.play(AddFine(amount=500), AddFine(amount=900))
    await books.take_back(2)
    offered = [
        any(label.startswith("Take back") for label in (await books.opened(number)).labels) for number in (2, 3, 4)
    ]
    assert offered == [False, True, False]


def test_a_result_too_long_for_one_message_turns_to_its_next_page():
    notes = [Matter(id=f"n{number}", kind="note", note=f"{number:0200}") for number in range(30)]
    said = shown(crew(), Entry(title="Noted", events=tuple(Added(thing=note) for note in notes)))
    assert said.reply.controls[0][:2] == ("Next", custom_id(Verb.ENTRY, "crew", 7, 2))


@pytest.mark.parametrize(("role_id", "words"), [(None, "Add the players below"), (9, "Add any others below")])
def test_a_new_crew_with_a_role_is_not_told_to_add_everyone(role_id, words):
    receipt = Receipt(as_record(crew(), role_id=role_id), Logged(1, Entry(title="Registered")))
    assert words in Said(results.registered(receipt))


async def test_an_undo_with_a_reason_still_says_that_it_changed_nothing(books):
    await books.open(debt=5)
    await books.do(DEBT, 12)
    said = await books.do(Undo(), reason="Wrong crew")
    assert said.lines[:2] == ["*Wrong crew*", "That changes nothing in the books or on the sheets."]


async def test_an_entry_from_the_log_has_its_time_and_can_be_taken_back_only_while_it_stands(books):
    await books.bring_in([{"reason": "By hand"}])
    await books.play(AddOutlaw(amount=1), AddOutlaw(amount=2))
    await books.undo()
    assert (await books.opened(1)).lines == ["*By hand*"]
    assert (await books.opened(3)).lines == ["Outlaw 0 → 1", "<t:1800000000:f>"]
    assert ["Take back" in (await books.opened(number)).labels for number in range(1, 6)] == [
        False,
        False,
        True,
        False,
        False,
    ]
    assert [(await books.opened(number)).reply.embed.footer for number in (1, 4)] == [
        "Imported · #1",
        "Admin · #4 · undone",
    ]


@pytest.mark.parametrize(
    ("steps", "headline", "lines"),
    [
        ([AddNote(note="x" * 81), RemoveNote()], f"Note removed: {'x' * 79}…", []),
        ([AddFine(amount=500)], "Fine added: 500cr", ["Paying takes an Outlaw Check."]),
        ([AddReward(kind="cargo", note="x" * 72)], f"Reward added: Cargo ({'x' * 72})", []),
        (
            [AddReward(kind="cargo", note="x" * 73)],
            f"Reward added: Cargo ({'x' * 72}…",
            [f"Reward: Cargo ({'x' * 73})"],
        ),
        ([AddJob(title="Heist", worth=1), EditJob(title="Raid")], "Job edited", ["Heist is now called Raid."]),
        ([SetHouseRules(changes={"borrowing": False})], "House rules changed", ["Borrowing: yes → no"]),
        (
            [Hire(name="Pike", salary=5, loyalty=95), (LoyaltySave(), 92)],
            "Loyalty save: Pike failed",
            ["🎲 **92** against Loyalty 95, but 90–99 always fails · Nothing was at stake, so Pike stays."],
        ),
        (
            [
                Hire(name="Pike", salary=5, loyalty=7),
                Hire(name="Quill", salary=5, loyalty=8),
                (DEBT, 15),
                (RollForAll(), 7, 7),
            ],
            "Loyalty saves: 1 of 2 quit",
            [
                "🎲 **07** against Loyalty 7 · **Pike quits** (Headhunter)",
                "🎲 **07** against Loyalty 8 · **Quill stays** (Headhunter)",
            ],
        ),
    ],
)
async def test_a_result_says_each_thing_once(books, steps, headline, lines):
    await books.open(debt=15)
    said = await books.play(*steps)
    assert (said.reply.text, said.lines) == (f"**{headline}**", lines)


async def test_a_one_off_that_would_not_fit_gives_its_rows_by_name_and_the_last_order(books):
    said = await books.do(OneOff(check=DEBT, score=18), *[18] * 45, 3)
    assert said.lines == [
        "🎲 **18** against Debt 18",
        "**Consolidation**",
        *["**Consolidation (rolled again: 18)**"] * 44,
        "**Anxiety (rolled again: 3)**",
        "**Everyone gains 1 Stress.**",
    ]


async def test_a_long_story_in_brief_ends_with_no_order_if_its_last_row_has_none(books):
    await books.open(debt=18)
    await books.do(EditRow(table="debt", roll=3, name="Nothing", text="Carry on."))
    said = await books.do(SecretCheck(check=DEBT), *[18] * 45, 3)
    assert said.lines[-1] == "**Nothing (rolled again: 3)**"
