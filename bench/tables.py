"""Tables of figures, as text and as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass

# A label, and a figure for each column.
Row = tuple[str, list[float]]


def figure_text(value: float) -> str:
    """At least three digits."""
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Row]
    ratio: str = ""  # if set, the name of a third column, which is the second over the first
    chart_title: str = ""  # if set, the chart shows the ratios under it

    def cells(self) -> list[list[str]]:
        if not self.ratio:
            return [[self.title, *self.columns], *([label, *map(figure_text, values)] for label, values in self.rows)]
        body = ([label, *map(figure_text, (first, second, second / first))] for label, (first, second) in self.rows)
        return [[self.title, *self.columns, self.ratio], *body]

    def as_text(self) -> str:
        head, *body = self.cells()
        lines = [head, *([f"  {label}", *figures] for label, *figures in body)]
        return "\n".join(f"{label:<46}" + "".join(f"{cell:>20}" for cell in cells) for label, *cells in lines)

    def as_markdown(self) -> str:
        head, *body = (f"| {' | '.join(line)} |" for line in self.cells())
        return "\n".join([head, "|---|" + "--:|" * (head.count("|") - 2), *body])
