"""The one Bokeh chart that every station uses: themed, described in words, and saved as CSV or PNG."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import param
from bokeh import models
from panel import pane
from panel.viewable import Child

from qworkshop.components.base import Component
from qworkshop.components.markup.marks import Flag, Level, Mark, Series, in_words, table
from qworkshop.runtime import page, theme
from qworkshop.tables import Run, to_csv

MOST_POINTS = 500  # Drawn for each series, so that a long run stays quick. The CSV has them all.
FLAG_ROOM = 0.15  # The share of the width that a flag's label keeps to itself.
FONT = "Inter, system-ui, sans-serif"


class Chart(Component):
    script = "chart.js"
    title = param.String()
    file_name = param.String()
    legend = param.List()
    description = param.String()
    placeholder = param.String()
    plot_height = param.Integer()
    """In pixels at the usual size of type, unless a stylesheet sets `--chart-height`."""
    figure = Child()

    def __init__(
        self,
        title: str,
        x_label: str,
        y_label: str,
        *,
        height: int = 260,
        log_x: bool = False,
        log_y: bool = False,
        whole_x: bool = False,
        empty: str = "No data yet.",
        run: Callable[[], Run] = dict,
    ) -> None:
        """`run` gives the seed and settings behind what is drawn, for the CSV."""
        self.plot = _plot(x_label, y_label, log_x, log_y)
        if whole_x:
            self.plot.below[0].ticker.min_interval = 1
        self._layers = _layers(self.plot)
        self._marks: Sequence[Mark] = ()
        self._drawn: dict[str, dict[str, list[Any]]] = {}
        self._empty, self._run = empty, run
        super().__init__(figure=pane.Bokeh(self.plot, margin=0), plot_height=height)
        self.retitle(title)
        self._restyle()
        theme.watch(self._restyle)

    def draw(self, marks: Sequence[Mark]) -> None:
        """Replaces what is drawn. Only the layers that changed travel to the page."""
        self._marks = marks
        rows = _rows(marks)
        for name, source in self._layers.items():
            columns = {column: [row[column] for row in rows[name]] for column in source.data}
            if columns != self._drawn.get(name):
                self._drawn[name] = columns
                source.data = {column: _compact(values) for column, values in columns.items()}
        self._label_flags(rows)
        self.param.update(
            legend=[
                [mark.name, mark.colour, mark.style if isinstance(mark, Series) else "dashed"]
                for mark in marks
                if not isinstance(mark, Flag)
            ],
            description=in_words(marks, self.plot.below[0].axis_label),
            placeholder="" if rows["solid"] or rows["dashed"] or rows["dots"] else self._empty,
        )

    def retitle(self, title: str) -> None:
        self.param.update(title=title, file_name=re.sub(r"\W+", "-", title.lower()).strip("-"))

    def label_axes(self, x_label: str, y_label: str) -> None:
        self.plot.below[0].axis_label, self.plot.left[0].axis_label = x_label, y_label

    def receive(self, message: Any) -> None:
        rows = table(self._marks, self.plot.below[0].axis_label, self.plot.left[0].axis_label, self._run())
        page.download(f"{self.file_name}.csv", to_csv(rows), "text/csv")

    def _label_flags(self, rows: dict[str, list[dict[str, Any]]]) -> None:
        """The labels stand above the frame, where no line can cross them. In a crowd the newest wins."""
        spans = [row["x"] for name in ("solid", "dashed", "dots", "flag") for row in rows[name]]
        room = FLAG_ROOM * np.ptp(np.hstack(spans)) if rows["flag"] else 0
        labels: dict[float, str] = {}
        for flag in reversed(rows["flag"]):
            if all(abs(flag["x"] - x) > room for x in labels):
                labels[flag["x"]] = flag["name"]
        if labels != (axis := self.plot.above[0]).major_label_overrides:
            axis.ticker.ticks = sorted(labels)
            axis.update(major_label_overrides=labels, visible=bool(labels))

    def _restyle(self) -> None:
        muted, line = theme.colour("muted"), theme.colour("line")
        for axis in (*self.plot.below, *self.plot.left, *self.plot.above):
            axis.update(axis_label_text_color=muted, major_label_text_color=muted, axis_line_color=line)
            axis.update(axis_label_text_font_size=theme.size(13), major_label_text_font_size=theme.size(12))
        for grid in self.plot.center:
            grid.grid_line_color = line
        self.draw(self._marks)


def _plot(x_label: str, y_label: str, log_x: bool, log_y: bool) -> Any:
    plot: Any = models.Plot(
        sizing_mode="stretch_both",
        toolbar_location=None,
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border_right=16,
        x_range=models.DataRange1d(range_padding=0.03),
        x_scale=models.LogScale() if log_x else models.LinearScale(),
        y_scale=models.LogScale() if log_y else models.LinearScale(),
    )
    for side, label, log in [("below", x_label, log_x), ("left", y_label, log_y)]:
        axis: Any = (models.LogAxis if log else models.LinearAxis)(
            axis_label=label,
            axis_label_text_font=FONT,
            axis_label_text_font_style="normal",
            major_label_text_font=FONT,
            major_tick_line_color=None,
            minor_tick_line_color=None,
        )
        axis.formatter = models.CustomJSTickFormatter(code="return workshop.tickLabel(tick)")
        axis.ticker.desired_num_ticks = 5
        plot.add_layout(axis, side)
    flags: Any = models.LinearAxis(
        major_label_policy=models.NoOverlap(),
        major_label_text_font=FONT,
        major_tick_line_color=None,
        axis_line_alpha=0,
        visible=False,
    )
    flags.ticker = models.FixedTicker()
    plot.add_layout(flags, "above")
    plot.add_layout(models.Grid(dimension=1, axis=plot.left[0], grid_line_alpha=0.7))
    return plot


def _layers(plot: Any) -> dict[str, Any]:
    """A fixed set of glyphs that can draw any marks, so that no model comes or goes while a run is live."""
    dashes: dict[str, Any] = {"line_color": "colour", "line_dash": [6, 4]}
    glyphs: dict[str, Any] = {
        "band": models.Patches(xs="x", ys="y", fill_color="colour", fill_alpha=0.16, line_color=None),
        "level": models.HSpan(y="y", line_width=1.5, **dashes),
        "flag": models.VSpan(x="x", line_color="colour", line_dash=[2, 3]),
        "dots": models.Scatter(
            x="x", y="y", size=5, fill_color="colour", fill_alpha="alpha", line_color=None
        ),
        "dashed": models.MultiLine(xs="x", ys="y", line_width=2, **dashes),
        "solid": models.MultiLine(xs="x", ys="y", line_color="colour", line_width=2.5, line_join="round"),
    }
    renderers = {}
    for name, glyph in glyphs.items():
        columns = ["name", "colour", "x", "y", *["alpha"] * (name == "dots")]
        renderers[name] = plot.add_glyph(models.ColumnDataSource({column: [] for column in columns}), glyph)
    hovered = [renderers["solid"], renderers["dashed"]]
    tooltip = "@name: $snap_y{0,0.[000]} at $snap_x{0,0.[000]}"
    plot.add_tools(models.HoverTool(renderers=hovered, tooltips=tooltip, line_policy="nearest"))
    return {name: renderer.data_source for name, renderer in renderers.items()}


def _rows(marks: Sequence[Mark]) -> dict[str, list[dict[str, Any]]]:
    layers: dict[str, list[dict[str, Any]]] = {
        name: [] for name in ("band", "level", "flag", "dots", "dashed", "solid")
    }
    for mark in marks:
        if isinstance(mark, Flag):
            look = {"name": mark.name, "colour": theme.colour("muted")}
            layers["flag"].append({**look, "x": float(mark.x), "y": 0})
            continue
        look = {"name": mark.name, "colour": theme.colour(mark.colour)}
        if isinstance(mark, Level):
            layers["level"].append({**look, "x": 0, "y": float(mark.y)})
            continue
        x, y, *band = _thinned(mark)
        if not x:
            continue
        if band:
            layers["band"].append({**look, "x": x + x[::-1], "y": band[0] + band[1][::-1]})
        if mark.style != "dots":
            layers["dashed" if mark.style == "dashed" else "solid"].append({**look, "x": x, "y": y})
        if mark.style.endswith("dots") or len(x) == 1:
            alpha = 0.45 if mark.style == "dots" else 1.0
            layers["dots"] += [
                {**look, "x": px, "y": py, "alpha": alpha} for px, py in zip(x, y, strict=True)
            ]
    return layers


def _thinned(series: Series) -> list[list[float]]:
    points = np.column_stack([series.x, series.y, *(series.band or ())]).astype(float)
    points = points[np.isfinite(points).all(axis=1)]
    # A stride that is a power of two keeps the same points in view as the series grows.
    stride = 1 << (len(points) // MOST_POINTS).bit_length()
    if stride > 1:
        points = np.concatenate([points[:-1:stride], points[-1:]])
    columns: list[list[float]] = points.T.tolist()
    return columns


def _compact(values: list[Any]) -> Any:
    """Bokeh sends an array in one piece, but walks through a list item by item."""
    if not values:
        return values
    return [np.array(line) for line in values] if isinstance(values[0], list) else np.array(values)
