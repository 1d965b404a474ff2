"""Labels are judged by the pixels under them."""

from itertools import combinations

import numpy
import pytest

from bot.views.chart import course_of, draw
from tests.helpers.charts import campaign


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
