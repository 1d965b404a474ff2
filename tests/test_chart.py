"""Chart labels, judged by the pixels under them."""

import random
from itertools import combinations

import numpy
import pytest

from bot.records import Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Changed, Checked, Drawn, Rewound
from bot.rules.tables.rows import row_at
from bot.views.chart import course_of, draw
from tests.rules.helpers import crew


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
