"""What the chart draws and says. Its labels are judged by the pixels under them."""

import os
import random
import subprocess
import sys
from itertools import combinations

import numpy
import pytest

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed, Checked, Drawn, Rewound
from bot.rules.tables.rows import row_at
from bot.views.chart import Course, chart, course_of, draw
from bot.views.message import Upload
from bot.views.statement import statement
from tests.helpers.rules import as_record, crew


def campaign(length, seed):
    chance, scores = random.Random(seed), {"debt": 10, "outlaw": 3}
    for number in range(1, length + 1):
        track = chance.choice(list(scores))
        scores[track] = min(max(scores[track] + chance.randint(-2, 3), 0), 20)
        face, events = chance.randint(1, 20), ()
        if face <= scores[track] and chance.random() < 0.6:
            check = Checked(track=track, score=scores[track], faces=(face,), kept=face)
            events = (check, Drawn(track=track, name=row_at(crew(), track, face).name, text="Text"))
        yield Logged(number, Entry(events=events, **scores))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("length", [25, 111, 2000])
def test_no_label_covers_a_line_a_dot_or_another_label(length, seed):
    figure, labelled = draw("Tin Widow", course_of(campaign(length, seed)))
    (axes,) = figure.axes
    boxes = [label.get_window_extent() for label in axes.texts]
    assert len(boxes) == labelled > 0
    assert not [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])]
    assert all(axes.bbox.contains(*corner) for box in boxes for corner in (box.min, box.max))

    for label in axes.texts:
        label.set_visible(False)
    figure.canvas.draw()
    brightness = numpy.asarray(figure.canvas.buffer_rgba())[::-1, :, :3].max(axis=2)
    for box in boxes:
        left, bottom, right, top = box.padded(-3).extents.astype(int)  # a label's own stem ends on its edge
        assert brightness[bottom:top, left:right].max() < 110, "only the panel, grid and range band are this dark"


def test_the_worst_result_is_labelled_first():
    course = course_of(campaign(111, 0))
    figure, labelled = draw("Tin Widow", course)
    rows = [
        max(one.row for one in course.failures if one.names[0].startswith(label.get_text()[:12]))
        for label in figure.axes[0].texts
    ]
    assert labelled < len(course.failures)
    assert rows == sorted(rows, reverse=True) and rows[0] == max(one.row for one in course.failures)


def test_the_longest_name_is_shortened_to_fit():
    figure, _ = draw("W" * 60, course_of(campaign(5, 0)))
    (title,) = (text for text in figure.texts if text.get_text().startswith("WWW"))
    assert title.get_text().endswith("…") and title.get_window_extent().x1 < figure.bbox.width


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


def failed(number, face, *rerolls, track="debt", name="Anxiety", against=10, **entry):
    check = Checked(track=track, score=against, faces=(face,), kept=face)
    rows = [Drawn(track=track, name=name, text="Text", rerolled=reroll) for reroll in (None, *rerolls)]
    return Logged(number, Entry(events=(check, *rows, *entry.pop("events", ())), **entry))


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


def level_course(length, failing=(), name="Fine"):
    """Debt stays at 10 and Outlaw at 0, and the entries with those numbers fail on a 3."""
    scores = {"debt": 10, "outlaw": 0}
    return [
        failed(number, 3, name=name, **scores) if number in failing else Logged(number, Entry(**scores))
        for number in range(1, length + 1)
    ]


def dots(axes):
    return sorted(tuple(line.get_xydata()[0]) for line in axes.lines if line.get_marker() == "o")


def stems(axes):
    return [line for line in axes.lines[2:] if line.get_marker() != "o"]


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
    [(3, ""), (2, " Only 2 of them are labelled, worst first."), (1, " Only 1 of them is labelled, worst first.")],
)
def test_the_chart_says_when_some_failures_have_no_label(monkeypatch, labelled, note):
    monkeypatch.setattr("bot.views.chart.picture", lambda *_: (Upload("chart.png", b""), labelled))
    reply = chart(as_record(crew()), level_course(4, failing=[2, 3, 4]))
    assert reply.embed.text == f"Debt 10 and Outlaw 0 after 4 actions, with 3 failed checks.{note}"


def test_the_statement_names_a_creditor_who_never_changed(monkeypatch):
    monkeypatch.setattr("bot.views.statement.picture", lambda *_: (Upload("chart.png", b""), 0))
    reply = statement(as_record(crew(creditor="Halcyon")), level_course(1))
    assert "Owed to Halcyon" in reply.embed.text


ONLY_BUNDLED_FONTS = """
from bot.delivery import worker_tasks
worker_tasks._load_matplotlib()
import matplotlib.font_manager as fonts
assert all(font.fname.startswith(fonts.mpl.get_data_path()) for font in fonts.fontManager.ttflist)
assert fonts.findSystemFonts() == []
"""


def test_a_worker_scans_no_system_font_and_leaves_other_programs_font_cache_alone(tmp_path):
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path), "MPL_IGNORE_SYSTEM_FONTS": ""}
    subprocess.run([sys.executable, "-c", ONLY_BUNDLED_FONTS], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []
