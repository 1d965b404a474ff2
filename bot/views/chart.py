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
from bot.rules.state.events import Checked, Drawn, Rewound
from bot.rules.state.model import MAX_SCORE, TRACKS, Track
from bot.rules.text import counted
from bot.service.log_reader import LogReader
from bot.views.chart_labels import Labeller
from bot.views.markup import clip
from bot.views.message import Embed, Reply, Upload

# An opaque panel reads the same in dark and light themes, and these two hues survive color blindness.
_PANEL, _INK, _FAINT, _GRID = "#15181e", "#f2f4f7", "#a3adba", "#2b313b"
_COLORS: dict[Track, str] = {"debt": "#ffb347", "outlaw": "#5cc8ff"}
_MAX_STEPS, _STRETCHES = 150, 30
_MAX_DOTS, _DOTS_IN_A_LONG_LOG, _MAX_LABELS = 30, 6, 7


class Failure(NamedTuple):
    number: int
    track: Track
    score: int
    row: int  # the higher, the worse
    names: tuple[str, ...]  # two after Consolidation


@dataclass
class Course:
    """How the scores went, as if whatever was undone had never happened."""

    points: dict[Track, list[tuple[int, int]]] = field(default_factory=lambda: {track: [] for track in TRACKS})
    failures: list[Failure] = field(default_factory=list)
    actions: int = 0


def chart(record: CrewRecord, log: LogReader) -> Reply:
    crew, course = record.crew, course_of(log.oldest_first())
    figure, labelled = draw(crew.name, course)
    picture = BytesIO()
    figure.savefig(picture, format="png")
    failures = course.failures
    summary = f"Debt {crew.debt} and Outlaw {crew.outlaw} after {counted(course.actions, 'action')}, "
    summary += f"with {counted(len(failures), 'failed check')}."
    if labelled < len(failures):
        summary += f" Only {labelled} of them {'is' if labelled == 1 else 'are'} labelled, worst first."
    latest = f" Latest: {', '.join(' then '.join(failure.names) for failure in failures[:-6:-1])}." if failures else ""
    upload = Upload("chart.png", picture.getvalue(), f"Line chart for {crew.name}. {summary}{latest}")
    return Reply("**Chart**", Embed(summary, crew=crew.name, image=upload.name), upload=upload)


def course_of(log: Iterable[Logged]) -> Course:
    course = Course()
    skipped = dict.fromkeys(TRACKS, 0)  # how far undone entries and their undos have moved each score so far
    for logged in log:
        number, entry = logged.number, logged.entry
        is_real = not logged.undone and not entry.all(Rewound)
        for track in TRACKS:
            score = entry.score(track)
            if not is_real:
                skipped[track] += entry.moved(track)
            elif score is not None:
                course.points[track].append((number, _in_range(score - skipped[track])))
        check, rows = entry.first(Checked), entry.all(Drawn)
        course.actions += is_real
        if is_real and check and rows:
            score = _in_range(check.score - skipped[check.track])
            worst_row = max(row.rerolled or check.kept for row in rows)
            names = tuple(dict.fromkeys(row.name for row in rows))
            course.failures.append(Failure(number, check.track, score, worst_row, names))
    return course


def draw(name: str, course: Course) -> tuple[Figure, int]:
    """The picture, and how many failures it labels."""
    # Small in inches and dense in pixels, so that the text is still large when a phone shrinks it.
    figure = Figure(figsize=(4, 3.3), dpi=300, facecolor=_PANEL)
    FigureCanvasAgg(figure)
    axes = figure.add_axes((0.1, 0.15, 0.82, 0.65), facecolor=_PANEL)
    title = figure.text(0.04, 0.92, _drawable(name, "The crew"), color=_INK, size=14, weight="bold", parse_math=False)
    while title.get_window_extent().x1 > figure.bbox.width * 0.97:
        title.set_text(clip(title.get_text(), len(title.get_text()) - 1))
    for left, (track, points) in zip((0.04, 0.38), course.points.items(), strict=True):
        _line(axes, track, points)
        figure.text(left, 0.835, f"{track.title()} {points[-1][1]}", color=_COLORS[track], size=13, weight="bold")
    _frame(axes, course.points["debt"][-1][0])
    return figure, _mark(axes, course.failures)


def _in_range(score: int) -> int:
    return min(max(score, 0), MAX_SCORE)


def _line(axes: Axes, track: Track, points: list[tuple[int, int]]) -> None:
    color, dashes = _COLORS[track], (2, 1) if track == "outlaw" else (1, 0)  # so that neither line hides the other
    if len(points) <= _MAX_STEPS:
        (first, first_score), (last, last_score) = points[0], points[-1]
        numbers, scores = zip((first - 0.5, first_score), *points, (last + 0.5, last_score), strict=True)
        axes.step(numbers, scores, where="post", color=color, dashes=dashes, linewidth=2.2)
        return
    # Thousands of steps would be a smear, so each stretch is drawn as its mean, inside its range.
    size = len(points) // _STRETCHES + 1
    stretches = [points[:1], *(points[at : at + size] for at in range(0, len(points), size)), points[-1:]]
    middles = [fmean(number for number, _ in stretch) for stretch in stretches]
    spans = [[score for _, score in stretch] for stretch in stretches]
    axes.fill_between(middles, list(map(min, spans)), list(map(max, spans)), color=color, alpha=0.16, linewidth=0)
    axes.plot(middles, list(map(fmean, spans)), color=color, linewidth=1.8)


def _frame(axes: Axes, last: int) -> None:
    axes.set(xlim=(0.5, last + 0.5), ylim=(-1, 23.5), yticks=range(0, 21, 5), axisbelow=True)
    axes.set_xlabel("Log entry", color=_FAINT, size=11)
    axes.xaxis.set_major_locator(MaxNLocator(5 if last < 1000 else 3, integer=True, min_n_ticks=1, steps=(1, 2, 5, 10)))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(colors=_FAINT, labelsize=11, length=0)
    axes.grid(axis="y", color=_GRID)
    axes.spines[:].set_visible(False)


def _mark(axes: Axes, failures: list[Failure]) -> int:
    worst_first = sorted(failures, key=lambda failure: (failure.row, failure.number), reverse=True)
    dotted = worst_first if len(failures) <= _MAX_DOTS else _spread(worst_first)
    labeller = Labeller(axes, [(failure.number, failure.score) for failure in dotted], stem_color=_FAINT)
    for failure in dotted:
        color = _COLORS[failure.track]
        axes.plot(failure.number, failure.score, "o", color=_INK, markeredgecolor=color, markersize=5, clip_on=False)
        if labeller.count < _MAX_LABELS:
            text = _drawable(",\n".join(clip(name, 16) for name in failure.names), f"Rolled {failure.row}")
            labeller.label(text, (failure.number, failure.score), color)
    return labeller.count


def _spread(worst_first: list[Failure]) -> list[Failure]:
    """Of very many, the worst in each part of the log."""
    last = max(failure.number for failure in worst_first)
    by_part: dict[int, Failure] = {}
    for failure in worst_first:
        by_part.setdefault((failure.number - 1) * _DOTS_IN_A_LONG_LOG // last, failure)
    return list(by_part.values())


def _drawable(text: str, otherwise: str) -> str:
    """The bundled font lacks some scripts, and would draw boxes. The embed and alt text carry the real names."""
    glyphs = get_font(findfont(FontProperties(weight="bold"))).get_charmap()
    return text if all(ord(letter) in glyphs for letter in text.replace("\n", "")) else otherwise
