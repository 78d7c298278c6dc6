"""One panel of a live picture: a PNG drawn once, under an SVG of only what moves."""

import io
from typing import Any

from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.lines import Line2D

from gdlib.drawing import BLUE, Picture, new_axes

HEIGHT = 3.6  # inches
_POINTS_PER_INCH = 72  # SVG's unit
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


class Panel:
    """Draw the fixed part on `axes`, and ask `moving_line` for each part that follows a slider."""

    def __init__(self, title: str, across: str, up: str, width: float = 4.0) -> None:
        self.figure, self.axes = new_axes(title, across, up, width, HEIGHT)
        self.figure.set_dpi(_POINTS_PER_INCH)
        self.description = f"{title}: {up} against {across}."
        self.moving: list[Line2D] = []

    def moving_line(self, color: str = BLUE, **style: Any) -> Line2D:
        """An empty line. Give it points with `set_data` whenever a slider moves."""
        (line,) = self.axes.plot([], [], color=color, **style)
        self.moving.append(line)
        return line

    def moving_dot(self, color: str = BLUE, **style: Any) -> Line2D:
        """The same, for large dots."""
        return self.moving_line(color, **{"ls": "", "marker": "o", "ms": 9, "mec": "white"} | style)

    def background(self) -> str:
        """An <img> of the fixed part. From here on, the axes stay put."""
        for line in self.moving:
            line.set_visible(False)
        picture = Picture(self.figure, self.description)
        for line in self.moving:
            line.set_visible(True)
        self.axes.set_autoscale_on(False)
        self.figure.set_layout_engine("none")
        return picture.html

    def foreground(self) -> str:
        """An <svg> of the moving lines alone."""
        width, height = self.figure.bbox.size
        svg = io.StringIO()
        renderer = RendererSVG(width, height, svg, metadata=_NO_METADATA)
        # Skip the header: its <style> would apply to the whole page, and restyle it at every move.
        renderer.writer.flush()
        start = svg.tell()
        for line in self.moving:
            if len(line.get_xydata()):  # type: ignore[arg-type]
                line.draw(renderer)
        renderer.finalize()
        return f'<svg viewBox="0 0 {width} {height}" aria-hidden="true">{svg.getvalue()[start:]}'
