"""Draws the ratios in tables as bars, in SVG."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count

from tables import Table

MEAN = "geometric mean"  # the label of the row that stands out

# In pixels.
WIDTH, MARGIN = 720, 20
BARS_LEFT, BARS_WIDTH, FIGURE_WIDTH = 180, 470, 56
TITLE_HEIGHT, ROW_HEIGHT, BAR_HEIGHT, AXIS_HEIGHT = 32, 22, 14, 34

MOST_GRID_STEPS = 6
PAPER, INK, FAINT_INK, GRID, BAR, MEAN_BAR = "#ffffff", "#1f2933", "#616e7c", "#e4e7eb", "#7fb0dd", "#1f5f9e"


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK, bold: bool = False) -> str:
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}"{weight}>{escape(words)}</text>'


def rectangle(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def grid_step(largest: float) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * MOST_GRID_STEPS >= largest)


def panel(table: Table, top: float, largest: float) -> Iterator[str]:
    yield text(MARGIN, top + 16, table.chart_title, bold=True)
    top += TITLE_HEIGHT
    height = ROW_HEIGHT * len(table.rows)
    for mark in range(0, int(largest) + 1, grid_step(largest)):
        x = BARS_LEFT + BARS_WIDTH * mark / largest
        yield rectangle(x - 0.5, top, 1, height, GRID)
        yield text(x, top + height + 16, str(mark), "middle", FAINT_INK)
    for place, (label, (first, second)) in enumerate(table.rows):
        middle = top + ROW_HEIGHT * (place + 0.5)
        length = BARS_WIDTH * second / first / largest
        is_mean = label == MEAN
        yield text(BARS_LEFT - 10, middle + 4.5, label, "end", bold=is_mean)
        yield rectangle(BARS_LEFT + length, middle - BAR_HEIGHT / 2, FIGURE_WIDTH, BAR_HEIGHT, PAPER)  # hides the grid
        yield rectangle(BARS_LEFT, middle - BAR_HEIGHT / 2, length, BAR_HEIGHT, MEAN_BAR if is_mean else BAR)
        yield text(BARS_LEFT + length + 6, middle + 4.5, f"{second / first:.1f}×", bold=is_mean)


def chart_of(tables: Sequence[Table]) -> str:
    """One panel for each table, all to one scale."""
    largest = max(second / first for table in tables for _, (first, second) in table.rows)
    shapes: list[str] = []
    top = MARGIN
    for table in tables:
        shapes += panel(table, top, largest)
        top += TITLE_HEIGHT + ROW_HEIGHT * len(table.rows) + AXIS_HEIGHT
    head = (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top}" viewBox="0 0 {WIDTH} {top}" '
            'font-family="sans-serif" font-size="13">')
    return "\n".join([head, rectangle(0, 0, WIDTH, top, PAPER), *shapes, "</svg>\n"])
