"""Placing a chart's labels where they cover no line, dot, stem or other label. A stem joins a label to its dot."""

from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox

Point = tuple[float, float]

_CLEARANCE = 10  # pixels kept free around a label
_DOT_RADIUS = 14  # pixels
# The places that are tried for a label, nearest to its dot first.
_RISES = (55, -55, 100, -100, 150, -150)  # pixels above the dot
_SHIFTS = (0, -0.5, 0.5, -0.75, 0.75)  # to its right, as a fraction of the label's width


class Labeller:
    """Places labels one at a time, and remembers the space that is taken.

    Make it after the lines are drawn and before the dots are, since it takes all that is plotted so far for lines.
    """

    def __init__(self, axes: Axes, dots: list[Point], stem_color: str) -> None:
        self._axes = axes
        self._stem_color = stem_color
        self._lines = [axes.transData.transform_path(line.get_path()) for line in axes.lines]
        self._dots = {dot: self._box_around(dot) for dot in dots}
        self._labels: list[Bbox] = []

    @property
    def count(self) -> int:
        """How many labels have been placed."""
        return len(self._labels)

    def label(self, text: str, dot: Point, color: str) -> None:
        """Draws the label as near to its dot as there is room. If there is none, it draws nothing."""
        label = self._axes.text(0, 0, text, size=10, color=color, ha="center", va="center", parse_math=False)
        width, height = label.get_window_extent().size
        dot_x, dot_y = self._axes.transData.transform(dot)  # in pixels, as is everything below
        for rise in _RISES:
            for shift in _SHIFTS:
                left = dot_x + (shift - 0.5) * width
                bottom = dot_y + rise - height / 2
                box = Bbox.from_bounds(left, bottom, width, height)
                # The stem runs to the nearest point on the edge that faces the dot.
                stem_x = min(max(dot_x, box.x0), box.x1)
                stem_y = box.y0 if rise > 0 else box.y1
                stem = Path([(dot_x, dot_y), (stem_x, stem_y)])
                if self._is_free(box, stem, dot):
                    center = (dot_x + shift * width, dot_y + rise)
                    self._place(label, center, box, stem)
                    return
        label.remove()

    def _place(self, label: Text, center: Point, box: Bbox, stem: Path) -> None:
        """Moves the label to `center`, draws its stem, and marks the space of both as taken."""
        pixels_to_data = self._axes.transData.inverted()
        label.set_position(tuple(pixels_to_data.transform(center)))
        ends = pixels_to_data.transform(stem.vertices)
        self._axes.plot(ends[:, 0], ends[:, 1], color=self._stem_color, linewidth=0.6, zorder=1.8)
        self._labels.append(box)
        self._lines.append(stem)

    def _box_around(self, dot: Point) -> Bbox:
        dot_x, dot_y = self._axes.transData.transform(dot)
        return Bbox.from_bounds(dot_x, dot_y, 0, 0).padded(_DOT_RADIUS)

    def _is_free(self, box: Bbox, stem: Path, own_dot: Point) -> bool:
        """Whether a label in that box would be inside the chart, and it and its stem clear of what is there."""
        if not self._axes.bbox.contains(*box.min) or not self._axes.bbox.contains(*box.max):
            return False
        room = box.padded(_CLEARANCE)
        if room.count_overlaps([*self._labels, *self._dots.values()]):
            return False
        if any(line.intersects_bbox(room, filled=False) for line in self._lines):
            return False
        # A stem that ran through another dot would seem to belong to it.
        other_dots = [dot_box for dot_box in self._dots.values() if not dot_box.overlaps(self._dots[own_dot])]
        return not any(stem.intersects_bbox(taken, filled=False) for taken in [*self._labels, *other_dots])
