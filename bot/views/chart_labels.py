"""Placing a chart's labels where they cover no line, dot, stem or other label."""

from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import Bbox

Point = tuple[float, float]

# In pixels.
_CLEARANCE = 10
_DOT_RADIUS = 14
_RISES = (55, -55, 100, -100, 150, -150)
_SHIFTS = (0, -0.5, 0.5, -0.75, 0.75)  # of a label's width


class Labeller:
    """Make one after the lines are drawn and before the dots are."""

    def __init__(self, axes: Axes, dots: list[Point], stem_color: str) -> None:
        self._axes, self._stem_color = axes, stem_color
        self._lines = [axes.transData.transform_path(line.get_path()) for line in axes.lines]
        self._dots = {dot: self._around(dot) for dot in dots}
        self._labels: list[Bbox] = []

    @property
    def count(self) -> int:
        return len(self._labels)

    def label(self, text: str, dot: Point, color: str) -> None:
        """As near to the dot as there is room, or not at all."""
        label = self._axes.text(0, 0, text, size=10, color=color, ha="center", va="center", parse_math=False)
        width, height = label.get_window_extent().size
        x, y = self._axes.transData.transform(dot)
        for rise in _RISES:
            for shift in _SHIFTS:
                box = Bbox.from_bounds(x + (shift - 0.5) * width, y + rise - height / 2, width, height)
                stem = Path([(x, y), (min(max(x, box.x0), box.x1), box.y0 if rise > 0 else box.y1)])
                if self._is_free(box, stem, dot):
                    to_data = self._axes.transData.inverted()
                    label.set_position(tuple(to_data.transform((x + shift * width, y + rise))))
                    ends = to_data.transform(stem.vertices)
                    self._axes.plot(ends[:, 0], ends[:, 1], color=self._stem_color, linewidth=0.6, zorder=1.8)
                    self._labels.append(box)
                    self._lines.append(stem)
                    return
        label.remove()

    def _around(self, dot: Point) -> Bbox:
        x, y = self._axes.transData.transform(dot)
        return Bbox.from_bounds(x, y, 0, 0).padded(_DOT_RADIUS)

    def _is_free(self, box: Bbox, stem: Path, own: Point) -> bool:
        room = box.padded(_CLEARANCE)
        # A stem that ran through another dot would seem to belong to it.
        other_dots = [around for around in self._dots.values() if not around.overlaps(self._dots[own])]
        return (
            self._axes.bbox.contains(*box.min)
            and self._axes.bbox.contains(*box.max)
            and not room.count_overlaps([*self._labels, *self._dots.values()])
            and not any(line.intersects_bbox(room, filled=False) for line in self._lines)
            and not any(stem.intersects_bbox(taken, filled=False) for taken in (*self._labels, *other_dots))
        )
