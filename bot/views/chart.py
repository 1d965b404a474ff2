"""Debt and Outlaw over the log, as a picture. matplotlib is large, so only a worker process imports this."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from statistics import fmean
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from bot.records import CrewRecord, Logged
from bot.rules.state.entry import Entry
from bot.rules.state.events import Checked, Drawn
from bot.rules.state.model import TRACKS, Track
from bot.rules.text import counted
from bot.service.story.what_stands import what_stands
from bot.views.chart_labels import Labeller
from bot.views.markup import clip
from bot.views.message import Embed, Reply, Upload

# An opaque panel reads the same in dark and light themes, and these two hues survive color blindness.
_PANEL = "#15181e"
_INK = "#f2f4f7"
_FAINT = "#a3adba"
_GRID = "#2b313b"
_COLORS: dict[Track, str] = {"debt": "#ffb347", "outlaw": "#5cc8ff"}
_DASHES: dict[Track, tuple[int, int]] = {"debt": (1, 0), "outlaw": (2, 1)}  # so that neither line hides the other
_SCORE_LEFT_EDGES = (0.04, 0.38)  # under the title, as fractions of the width

_MAX_STEPS = 150  # a line with more points than this is averaged
_STRETCHES = 30  # it is cut into about this many stretches, and each is drawn as its mean
_MAX_DOTS = 30  # with more failed checks than this, only the worst get a dot
_DOTS_IN_A_LONG_LOG = 6
_MAX_LABELS = 7
_FAILURES_IN_ALT_TEXT = 5


class ScoreAt(NamedTuple):
    """A point on a line: the score after the entry with that number."""

    number: int
    score: int


class Failure(NamedTuple):
    """A failed check, which the chart marks with a dot."""

    number: int  # of its entry
    track: Track
    score: int
    row: int  # the highest row that came up. The higher, the worse
    names: tuple[str, ...]  # of the rows, of which there are two after Consolidation


@dataclass
class Course:
    """How the scores went, as if whatever was undone had never happened."""

    points: dict[Track, list[ScoreAt]] = field(default_factory=lambda: {track: [] for track in TRACKS})
    failures: list[Failure] = field(default_factory=list)
    actions: int = 0

    def add(self, logged: Logged) -> None:
        """Adds the next entry, which must come from `what_stands`."""
        entry = logged.entry
        self.actions += 1
        for track in TRACKS:
            score = entry.score(track)
            if score is not None:
                self.points[track].append(ScoreAt(logged.number, score))
        check = entry.first(Checked)
        rows = entry.all(Drawn)
        if check is None or not rows:  # only a failed check draws a row
            return
        faces = [row.rerolled or check.kept for row in rows]  # a row comes up on the check's own die, or on a new one
        names = tuple(dict.fromkeys(row.name for row in rows))
        self.failures.append(Failure(logged.number, check.track, _score_at(check, entry), max(faces), names))

    @property
    def tracks(self) -> tuple[Track, ...]:
        """The scores to draw. Outlaws who never had Debt are shown none."""
        return TRACKS if any(point.score for point in self.points["debt"]) else ("outlaw",)

    @property
    def summary(self) -> str:
        scores = " and ".join(f"{track.title()} {self.points[track][-1].score}" for track in self.tracks)
        return f"{scores} after {counted(self.actions, 'action')}, with {counted(len(self.failures), 'failed check')}."


def _score_at(check: Checked, entry: Entry) -> int:
    """The score to mark the check at. The check's own may include an entry that has since been taken back."""
    score_after = entry.score(check.track)
    if score_after is None:
        return check.score
    # A gain comes before its check, and a fine paid at an office lowers Outlaw after it. So it is the higher score.
    return max(score_after, entry.score_before(check.track))


def course_of(log: Iterable[Logged]) -> Course:
    """Reads the scores and the failed checks from a log, which is given oldest first."""
    course = Course()
    for logged in what_stands(log):
        course.add(logged)
    return course


def chart(record: CrewRecord, log: Iterable[Logged]) -> Reply:
    course = course_of(log)
    upload, labels = picture(record.crew.name, course)
    summary = course.summary
    if labels < len(course.failures):
        verb = "is" if labels == 1 else "are"
        summary += f" Only {labels} of them {verb} labelled."
    return Reply("**Chart**", Embed(summary, crew=record.crew.name, image=upload.name), upload=upload)


def picture(name: str, course: Course) -> tuple[Upload, int]:
    """Returns the chart as a file with its alt text, and how many failures it labels."""
    figure, labels = draw(name, course)
    png = BytesIO()
    figure.savefig(png, format="png")

    alt_text = f"Line chart for {name}. {course.summary}"
    if course.failures:
        latest = reversed(course.failures[-_FAILURES_IN_ALT_TEXT:])
        names = [" then ".join(failure.names) for failure in latest]
        alt_text += f" Latest: {', '.join(names)}."
    return Upload("chart.png", png.getvalue(), alt_text), labels


def draw(name: str, course: Course) -> tuple[Figure, int]:
    """Returns the picture, and how many failures it labels."""
    # The figure is small in inches and dense in pixels, so that its text is still large when a phone shrinks it.
    figure = Figure(figsize=(4, 3.3), dpi=300, facecolor=_PANEL)
    FigureCanvasAgg(figure)  # attaches itself to the figure, which can then measure text
    axes = figure.add_axes((0.1, 0.15, 0.82, 0.65), facecolor=_PANEL)
    _title(figure, name)
    for track, left_edge in zip(course.tracks, _SCORE_LEFT_EDGES, strict=False):
        points = course.points[track]
        if len(points) <= _MAX_STEPS:
            _stepped_line(axes, track, points)
        else:
            _averaged_line(axes, track, points)
        score_now = f"{track.title()} {points[-1].score}"
        figure.text(left_edge, 0.835, score_now, color=_COLORS[track], size=13, weight="bold")
    _frame(axes, last=course.points["debt"][-1].number)
    labels = _mark_failures(axes, course.failures)
    return figure, labels


def _title(figure: Figure, name: str) -> None:
    """Writes the crew's name, shortened a letter at a time until it fits."""
    text = _drawable(name, otherwise="The crew")
    title = figure.text(0.04, 0.92, text, color=_INK, size=14, weight="bold", parse_math=False)
    while title.get_window_extent().x1 > figure.bbox.width * 0.97:
        text = clip(text, len(text) - 1)
        title.set_text(text)


def _stepped_line(axes: Axes, track: Track, points: list[ScoreAt]) -> None:
    """Draws every point, and runs on for half an entry at each end."""
    first = points[0]
    last = points[-1]
    numbers = [first.number - 0.5, *(point.number for point in points), last.number + 0.5]
    scores = [first.score, *(point.score for point in points), last.score]
    axes.step(numbers, scores, where="post", color=_COLORS[track], dashes=_DASHES[track], linewidth=2.2)


def _averaged_line(axes: Axes, track: Track, points: list[ScoreAt]) -> None:
    """Draws each stretch of points as its mean, in a band that shows its range. Thousands of steps would be a smear."""
    size = len(points) // _STRETCHES + 1
    stretches = [points[start : start + size] for start in range(0, len(points), size)]
    stretches = [[points[0]], *stretches, [points[-1]]]  # so that the line starts and ends on the true scores
    middles = []
    means = []
    lows = []
    highs = []
    for stretch in stretches:
        scores = [point.score for point in stretch]
        middles.append(fmean(point.number for point in stretch))
        means.append(fmean(scores))
        lows.append(min(scores))
        highs.append(max(scores))
    axes.fill_between(middles, lows, highs, color=_COLORS[track], alpha=0.16, linewidth=0)
    axes.plot(middles, means, color=_COLORS[track], linewidth=1.8)


def _frame(axes: Axes, last: int) -> None:
    """Draws the axes and the grid, for a log whose `last` entry has that number."""
    axes.set(xlim=(0.5, last + 0.5), ylim=(-1, 23.5), yticks=range(0, 21, 5), axisbelow=True)
    axes.set_xlabel("Log entry", color=_FAINT, size=11)
    intervals = 5 if last < 1000 else 3  # longer numbers need more room
    axes.xaxis.set_major_locator(MaxNLocator(intervals, integer=True, min_n_ticks=1, steps=(1, 2, 5, 10)))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(colors=_FAINT, labelsize=11, length=0)
    axes.grid(axis="y", color=_GRID)
    axes.spines[:].set_visible(False)


def _mark_failures(axes: Axes, failures: list[Failure]) -> int:
    """Draws a dot for each failure, or for a few of very many, and labels the worst. Returns the number of labels."""
    worst_first = sorted(failures, key=lambda failure: (failure.row, failure.number), reverse=True)
    dotted = worst_first if len(failures) <= _MAX_DOTS else _worst_of_each_part(worst_first)
    labeller = Labeller(axes, [(failure.number, failure.score) for failure in dotted], stem_color=_FAINT)
    for failure in dotted:
        color = _COLORS[failure.track]
        axes.plot(failure.number, failure.score, "o", color=_INK, markeredgecolor=color, markersize=5, clip_on=False)
        if labeller.count < _MAX_LABELS:
            names = ",\n".join(clip(name, 16) for name in failure.names)
            text = _drawable(names, otherwise=f"Rolled {failure.row}")
            labeller.label(text, (failure.number, failure.score), color)
    return labeller.count


def _worst_of_each_part(worst_first: list[Failure]) -> list[Failure]:
    """Cuts the log into equal parts, and returns the worst failure of each."""
    last = max(failure.number for failure in worst_first)
    worst_by_part: dict[int, Failure] = {}
    for failure in worst_first:
        part = (failure.number - 1) * _DOTS_IN_A_LONG_LOG // last
        if part not in worst_by_part:
            worst_by_part[part] = failure
    return list(worst_by_part.values())


def _drawable(text: str, otherwise: str) -> str:
    """The text, or `otherwise` if the bundled font would draw boxes for it. The alt text has the real names."""
    glyphs = get_font(findfont(FontProperties(weight="bold"))).get_charmap()
    return text if all(ord(letter) in glyphs for letter in text.replace("\n", "")) else otherwise
