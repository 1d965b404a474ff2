"""The lines of an undo or a take back, worded straight from its events."""

import pytest

from bot.rules.state import events as ev
from bot.rules.state.entry import Entry
from bot.rules.state.things import Fine
from bot.views.words.events import story
from bot.views.words.titles import headline
from tests.helpers.rules import character

ANXIETY = ev.Drawn(track="debt", name="Anxiety", text="Pay.", effect="anxiety")
BRANN_AWAY = ev.LeftOut(name="Brann")


def taken_back(*sheets):
    rewound = ev.Rewound(direction="take_back", number=1, sheets=sheets, off_roster="everyone")
    return [line.replace("**", "") for line in story(Entry(events=[rewound]), {"lee": "Lee"})]


def paid_on_paper(amount):
    return ev.Billed(amount=amount, from_sheets=True)


@pytest.mark.parametrize(
    ("changes", "order"),
    [
        ([], "**Everyone takes that 1 Stress back off their sheet.**"),
        ([ev.Changed(subject="Ada", field="stress", before=3, after=2)], "**Ada takes 1 Stress off.**"),
    ],
)
def test_an_old_undo_speaks_to_everyone_only_if_it_changed_no_character(changes, order):
    rewound = ev.Rewound(direction="undo", number=1, sheets=[ANXIETY])
    assert list(story(Entry(events=[rewound, *changes]), {})) == [order]


def test_someone_who_was_away_is_not_mentioned_if_no_order_could_seem_to_include_them():
    split = ev.Split(total=500, into="sheets")
    assert taken_back(split, ev.OnPaper(amount=-500), BRANN_AWAY) == [], "later entries cancel the split"
    assert taken_back(ev.Billed(amount=500), ev.OnPaper(amount=70), BRANN_AWAY) == [
        "Between you, take 70cr off your sheets."
    ], "the books paid the bill"


def test_someone_with_no_share_is_not_said_to_be_left_out_of_a_row():
    assert taken_back(ANXIETY, ev.LeftOut(person="lee", away=False)) == [
        "Everyone takes that 1 Stress back off their sheet."
    ]


@pytest.mark.parametrize(
    ("other", "order"),
    [
        (ev.OnPaper(person="lee", amount=70), "Lee takes 70cr off."),
        (
            ev.Unsure(character="Ada", field="stress", amount=1),
            "If their sheet followed this before they joined the roster, Ada takes 1 Stress off.",
        ),
    ],
)
def test_a_bill_goes_back_in_its_own_words_beside_an_order_that_has_no_part_in_it(other, order):
    assert taken_back(paid_on_paper(500), other) == [
        "Whoever paid part of the 500cr puts it back on their sheet.",
        order,
    ]


def test_a_share_that_no_total_includes_is_still_taken_off():
    unnamed_player = ev.Split(total=1000, each=500, characters=["Ada"], others=1, into="characters")
    assert taken_back(unnamed_player, ev.OnPaper(amount=70)) == [
        "Any player who shared it with no character takes 500cr off.",
        "Between you, take 70cr off your sheets.",
    ]


@pytest.mark.parametrize(
    ("later", "order"),
    [(499, "Between you, put 1cr on your sheets."), (501, "Between you, take 1cr off your sheets.")],
)
def test_a_single_credit_moves_the_right_way_between_the_crew(later, order):
    assert taken_back(paid_on_paper(500), ev.OnPaper(amount=later)) == [order]


def test_a_single_credit_with_a_share_in_doubt_goes_back_on():
    unsure = ev.Unsure(character="Ada", field="credits", amount=-1, shared=True, copied_in=[5])
    assert taken_back(paid_on_paper(1), unsure) == [
        "Anyone with a part in the 1cr who is not named below puts it on their sheet.",
        "If the figure copied in #5 included this, Ada gains their part of the 1cr. The books keep it until corrected.",
    ]


def test_the_purse_has_an_if_of_its_own():
    unsure = [ev.Unsure(character=name, field="credits", amount=70, copied_in=[5]) for name in ("Ada", None)]
    assert taken_back(*unsure) == [
        f"If the figure copied in #5 included this, {order}. The books keep it until corrected."
        for order in ("Ada takes 70cr off", "the purse loses 70cr")
    ]


def test_a_stat_that_a_later_entry_would_have_lowered_anyway_gets_no_order():
    assert taken_back(ev.Overstressed(name="Ada"), ev.Overstressed(name="Ada", points=-1)) == []


@pytest.mark.parametrize(
    ("figure", "how", "line"),
    [
        (
            ev.Figure(thing=character("Ada"), field="min_stress"),
            "unchanged",
            "Because of #5 (Dismissed), Ada's Minimum Stress stays as it is.",
        ),
        (
            ev.Figure(thing=Fine(id="fine", amount=500), field="pay_now"),
            "unchanged",
            "Because of #5 (Dismissed), Fine of 500cr stays as it is.",
        ),
        (ev.Figure(thing=character("Ada")), "gone", "Ada left the roster in #5."),
    ],
)
def test_what_stays_is_called_what_the_table_calls_it(figure, how, line):
    stayed = ev.Stayed(number=5, action=ev.LoggedAction(key="dismiss"), how=how, figures=[figure])
    assert list(story(Entry(events=[stayed]), {})) == [line]


def test_orders_are_reversed_last_first():
    assert taken_back(ev.Rested(floor=4), ANXIETY) == [
        "Everyone takes that 1 Stress back off their sheet.",
        "Everyone takes off the Health that the leave restored.",
        "Everyone puts back the Stress that the leave took off.",
    ]


@pytest.mark.parametrize(
    ("key", "had_taken_back", "title"),
    [("payday", None, "Undo #5: Payday"), ("take_back", 2, "Undo #5: the taking back of #2")],
)
def test_an_undo_is_headed_by_what_it_undid(key, had_taken_back, title):
    rewound = ev.Rewound(direction="undo", number=5, action=ev.LoggedAction(key=key), had_taken_back=had_taken_back)
    assert headline(Entry(action=ev.LoggedAction(key="undo"), events=[rewound])) == title
