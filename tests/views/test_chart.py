import os
import subprocess
import sys

import pytest

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed, Rewound
from bot.views.chart import Course, chart, course_of, draw
from bot.views.message import Upload
from tests.helpers.charts import campaign, failed, level_course
from tests.helpers.rules import as_record, crew

ONLY_BUNDLED_FONTS = """
from bot.delivery import worker_tasks
worker_tasks._load_matplotlib()
import matplotlib.font_manager as fonts
assert all(font.fname.startswith(fonts.mpl.get_data_path()) for font in fonts.fontManager.ttflist)
assert fonts.findSystemFonts() == []
"""


def dots(axes):
    return sorted(tuple(line.get_xydata()[0]) for line in axes.lines if line.get_marker() == "o")


def stems(axes):
    return [line for line in axes.lines[2:] if line.get_marker() != "o"]


def test_what_was_undone_leaves_no_bump():
    def debt(before, after, *events):
        return Entry(debt=after, outlaw=0, events=(*events, Changed(field="debt", before=before, after=after)))

    log = [
        Logged(1, Entry(debt=5, outlaw=0)),
        Logged(2, debt(5, 15), undone=True),
        Logged(3, debt(15, 16)),
        Logged(4, debt(16, 6, Rewound(number=2, direction="take_back"))),
    ]
    assert course_of(log).points["debt"] == [(1, 5), (3, 6)]


@pytest.mark.parametrize(("length", "is_averaged"), [(100, False), (2000, True)])
def test_only_a_long_campaign_is_averaged(length, is_averaged):
    course = course_of(campaign(length, 0))
    figure, _ = draw("Tin Widow", course)
    drawn = list(figure.axes[0].lines[0].get_ydata())
    assert (drawn[1:-1] != [point.score for point in course.points["debt"]]) == is_averaged


@pytest.mark.parametrize(
    ("logged", "score", "row"),
    [
        (failed(1, 3), 10, 3),  # a log written by hand may give no scores
        (failed(1, 3, debt=8), 8, 3),
        (failed(1, 3, debt=0), 0, 3),
        (failed(1, 3, debt=10, events=[Changed(field="debt", before=9, after=10)]), 10, 3),
        (failed(1, 3, track="outlaw", outlaw=9, events=[Changed(field="outlaw", before=10, after=9)]), 10, 3),
        (failed(1, 18, 20, against=18, debt=18), 18, 20),
    ],
)
def test_a_failure_is_marked_at_the_score_that_stands_with_its_worst_row(logged, score, row):
    course = Course()
    course.add(logged)
    assert [(failure.score, failure.row) for failure in course.failures] == [(score, row)]


def test_only_a_check_that_drew_a_row_is_a_failure():
    check, row = failed(1, 3).entry.events
    assert course_of([Logged(1, Entry(events=(check,))), Logged(2, Entry(events=(row,)))]).failures == []


def test_a_short_chart_shows_every_entry_and_joins_each_label_to_its_dot():
    figure, _ = draw("Tin Widow", course_of(level_course(3, failing=[2], name="A very long name indeed")))
    (axes,) = figure.axes
    assert [text.get_text() for text in figure.texts] == ["Tin Widow", "Debt 10", "Outlaw 0"]
    assert list(axes.lines[0].get_xdata()) == [0.5, 1, 2, 3, 3.5] and axes.get_xlim() == (0.5, 3.5)
    assert list(axes.get_yticks()) == [0, 5, 10, 15, 20] and axes.get_xlabel() == "Log entry"
    assert [label.get_text() for label in axes.get_xticklabels()][1:-1] == ["1", "2", "3"]
    assert dots(axes) == [(2, 10)] and [label.get_text() for label in axes.texts] == ["A very long nam…"]
    (stem,) = stems(axes)
    assert tuple(stem.get_xydata()[0]) == pytest.approx((2, 10))


def test_an_averaged_line_starts_and_ends_on_the_true_scores_inside_a_band_of_its_range():
    scores = [20, *[4, 6] * 600, 0]
    log = [Logged(number, Entry(debt=score, outlaw=0)) for number, score in enumerate(scores, 1)]
    (axes,) = draw("Tin Widow", course_of(log))[0].axes
    first, *means, last = (tuple(point) for point in axes.lines[0].get_xydata())
    assert (first, last) == ((1, 20), (1202, 0)) and len(means) == 30
    assert all(round(mean) == 5 for _, mean in means[1:-1])
    assert set(axes.collections[0].get_paths()[0].vertices[:, 1]) == {0, 4, 6, 20}
    assert [label.get_text() for label in axes.get_xticklabels()][1:-1] == ["500", "1,000"]


def test_thirty_failures_all_have_dots_and_seven_at_most_have_labels():
    figure, labelled = draw("Tin Widow", course_of(level_course(150, failing=range(5, 151, 5), name="I")))
    (axes,) = figure.axes
    assert (len(dots(axes)), labelled, len(axes.lines[0].get_xdata())) == (30, 7, 152)


def test_past_thirty_failures_each_sixth_of_the_log_has_one_dot():
    (axes,) = draw("Tin Widow", course_of(level_course(36, failing=range(6, 37))))[0].axes
    assert dots(axes) == [(number, 10) for number in (6, 12, 18, 24, 30, 36)]


@pytest.mark.parametrize(
    ("labelled", "note"),
    [(3, ""), (2, " Only 2 of them are labelled."), (1, " Only 1 of them is labelled.")],
)
def test_the_chart_says_when_some_failures_have_no_label(monkeypatch, labelled, note):
    monkeypatch.setattr("bot.views.chart.picture", lambda *_: (Upload("chart.png", b""), labelled))
    reply = chart(as_record(crew()), level_course(4, failing=[2, 3, 4]))
    assert reply.embed.text == f"Debt 10 and Outlaw 0 after 4 actions, with 3 failed checks.{note}"


def test_a_worker_scans_no_system_font_and_leaves_other_programs_font_cache_alone(tmp_path):
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path), "MPL_IGNORE_SYSTEM_FONTS": ""}
    subprocess.run([sys.executable, "-c", ONLY_BUNDLED_FONTS], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


async def test_a_failed_check_with_no_score_beside_it_is_charted_at_the_score_that_it_was_rolled_against(books):
    check = {"type": "checked", "track": "debt", "score": 7, "faces": [3], "kept": 3}
    row = {"type": "drawn", "track": "debt", "name": "Anxiety", "text": "Pay."}
    await books.bring_in([{"events": [check, row]}])
    course = await books.read_log(lambda _, log: course_of(log.oldest_first()))
    assert [failure.score for failure in course.failures] == [7]


def test_a_crew_that_never_had_debt_is_shown_none():
    course = course_of([Logged(1, Entry(debt=0, outlaw=4))])
    assert course.tracks == ("outlaw",) and "Debt" not in course.summary
