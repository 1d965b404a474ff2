"""Debt and Outlaw over the log, as a picture. Slow to import and to draw, so both happen off the event loop."""

import threading
from io import BytesIO
from statistics import fmean
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from matplotlib.transforms import Bbox

from bot.rules.events import Checked, Drawn
from bot.rules.model import Track
from bot.service.reports import History
from bot.ui.markup import clip, counted
from bot.ui.message import Reply, Upload, card

# An opaque panel reads the same in dark and light themes, and these two hues survive color blindness.
_PANEL, _INK, _FAINT, _GRID = "#15181e", "#f2f4f7", "#a3adba", "#2b313b"
_COLORS: dict[Track, str] = {"debt": "#ffb347", "outlaw": "#5cc8ff"}
_MAX_STEPS, _STRETCHES = 150, 30
_MAX_MARKS, _MAX_LABELS, _SAMPLES = 30, 7, 4

_drawing = threading.Lock()  # matplotlib is not thread-safe


class Failure(NamedTuple):
    number: int
    track: Track
    score: int
    face: int
    name: str


def chart(history: History) -> Reply:
    crew, taken_back = history.account.crew, history.undone()
    lines: dict[Track, list[tuple[int, int]]] = {"debt": [], "outlaw": []}
    failures = []
    for number, entry in enumerate(history.entries(), 1):
        for track, points in lines.items():
            if (score := getattr(entry, track)) is not None:
                points.append((number, score))
        check = next((event for event in entry.events if isinstance(event, Checked)), None)
        rows = [event.name for event in entry.events if isinstance(event, Drawn)]
        if check and rows and number not in taken_back:
            failures.append(Failure(number, check.track, check.score, check.kept, rows[-1]))
    with _drawing:
        picture = _draw(crew.name, lines, failures)
    summary = f"Debt {crew.debt} and Outlaw {crew.outlaw} after {counted(len(history.documents), 'action')}, "
    summary += f"with {counted(len(failures), 'failed check')}."
    latest = f" Latest: {', '.join(failure.name for failure in failures[:-6:-1])}." if failures else ""
    embed = card(None, summary, crew=crew.name).set_image(url="attachment://chart.png")
    return Reply(embed, upload=Upload("chart.png", picture, f"Line chart for {crew.name}. {summary}{latest}"))


def _draw(name: str, lines: dict[Track, list[tuple[int, int]]], failures: list[Failure]) -> bytes:
    # Small in inches and dense in pixels, so that the text is still large when a phone shrinks it.
    figure = Figure(figsize=(4, 3.3), dpi=300, facecolor=_PANEL)
    FigureCanvasAgg(figure)
    axes = figure.add_axes((0.1, 0.15, 0.82, 0.65), facecolor=_PANEL)
    last = lines["debt"][-1][0]
    title = figure.text(0.04, 0.92, _drawable(name, "The crew"), color=_INK, size=14, weight="bold", parse_math=False)
    while title.get_window_extent().x1 > figure.bbox.width * 0.97:
        title.set_text(clip(title.get_text(), len(title.get_text()) - 1))
    for left, (track, points) in zip((0.04, 0.38), lines.items(), strict=True):
        _line(axes, track, points)
        figure.text(left, 0.835, f"{track.title()} {points[-1][1]}", color=_COLORS[track], size=13, weight="bold")
    _frame(axes, last)
    _mark(axes, failures)
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()


def _line(axes: Axes, track: Track, points: list[tuple[int, int]]) -> None:
    color, dashes = _COLORS[track], (2, 1) if track == "outlaw" else (1, 0)  # so that neither line hides the other
    if len(points) <= _MAX_STEPS:
        numbers, scores = zip(
            (points[0][0] - 0.5, points[0][1]), *points, (points[-1][0] + 0.5, points[-1][1]), strict=True
        )
        axes.step(numbers, scores, where="post", color=color, dashes=dashes, linewidth=2.2)
        return
    # Thousands of steps would be a smear, so each stretch is drawn as its mean, inside its range.
    size = -(-len(points) // _STRETCHES)
    stretches = [points[:1], *(points[at : at + size] for at in range(0, len(points), size)), points[-1:]]
    middles = [fmean(number for number, _ in stretch) for stretch in stretches]
    spans = [[score for _, score in stretch] for stretch in stretches]
    axes.fill_between(middles, list(map(min, spans)), list(map(max, spans)), color=color, alpha=0.16, linewidth=0)
    axes.plot(middles, list(map(fmean, spans)), color=color, linewidth=1.8)


def _frame(axes: Axes, last: int) -> None:
    axes.set(xlim=(0.5, last + 0.5), ylim=(-1, 22.5), yticks=range(0, 21, 5), axisbelow=True)
    axes.set_xlabel("Log entry", color=_FAINT, size=11)
    axes.xaxis.set_major_locator(MaxNLocator(5 if last < 1000 else 3, integer=True, min_n_ticks=1, steps=(1, 2, 5, 10)))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.tick_params(colors=_FAINT, labelsize=11, length=0)
    axes.grid(axis="y", color=_GRID)
    axes.spines[:].set_visible(False)


def _mark(axes: Axes, failures: list[Failure]) -> None:
    """Label as many as can be read, newest first. Of very many, mark only a few, spread over the log."""
    taken: list[Bbox] = []
    marked = failures[:: -1 if len(failures) <= _MAX_MARKS else -len(failures) // _SAMPLES]
    for failure in marked:
        axes.plot(failure.number, failure.score, "o", color=_INK, markeredgecolor=_COLORS[failure.track], markersize=6)
        if len(taken) < _MAX_LABELS:
            _label(axes, failure, taken)


def _label(axes: Axes, failure: Failure, taken: list[Bbox]) -> None:
    text = clip(_drawable(failure.name, f"Rolled {failure.face}"), 16)
    for rise in (15, -15, 32, -32):
        for side in ("center", "right", "left"):
            label = axes.annotate(
                text,
                (failure.number, failure.score),
                (0, rise),
                textcoords="offset points",
                ha=side,
                va="center",
                size=10,
                color=_COLORS[failure.track],
                parse_math=False,
                bbox={"facecolor": _PANEL, "edgecolor": "none", "alpha": 0.85, "pad": 1},
            )
            box = label.get_window_extent()
            if (
                axes.bbox.contains(*box.min)
                and axes.bbox.contains(*box.max)
                and not box.padded(12).count_overlaps(taken)
            ):
                taken.append(box)
                stem = {"arrowstyle": "-", "color": _FAINT, "linewidth": 0.6, "shrinkA": 5}
                axes.annotate("", label.xy, (0, rise), textcoords="offset points", arrowprops=stem, zorder=1)
                return
            label.remove()


def _drawable(text: str, otherwise: str) -> str:
    """The bundled font lacks some scripts, and would draw boxes. The embed and alt text carry the real names."""
    glyphs = get_font(findfont(FontProperties(weight="bold"))).get_charmap()
    return text if all(ord(letter) in glyphs for letter in text) else otherwise
