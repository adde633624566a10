"""A table of results, with a column for each clip."""

from dataclasses import dataclass, field
from statistics import fmean

Label = tuple[str, ...]


@dataclass
class Table:
    name: str
    title: str
    headings: Label
    """Of the columns that label the rows."""
    decimals: int
    cells: dict[Label, dict[str, float | None]] = field(default_factory=dict)

    def put(self, label: Label, clip: str, value: float | None) -> None:
        self.cells.setdefault(label, {})[clip] = value

    def rows(self) -> list[list[str | float | None]]:
        """The header first. With several clips, each row ends with its mean."""
        clips = list(dict.fromkeys(clip for row in self.cells.values() for clip in row))
        rows: list[list[str | float | None]] = [[*self.headings, *clips, *["Mean"] * (len(clips) > 1)]]
        for label, row in self.cells.items():
            values = [row.get(clip) for clip in clips]
            if len(clips) > 1:
                values.append(_mean(values))
            rows.append([*label, *(value and round(value, self.decimals) for value in values)])
        return rows

    def text(self) -> str:
        """As Markdown, lined up."""
        cells = [[self._format(cell) for cell in row] for row in self.rows()]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, ["-" * width for width in widths])
        lines = (" | ".join(map(str.ljust, row, widths)) for row in cells)
        return "\n".join([self.title, "", *(f"| {line} |" for line in lines)])

    def as_json(self) -> dict[str, object]:
        names = [heading.lower() for heading in self.headings]
        rows = [
            {**dict(zip(names, label, strict=True)), "clips": row, "mean": _mean(list(row.values()))}
            for label, row in self.cells.items()
        ]
        return {"title": self.title, "rows": rows}

    def _format(self, cell: str | float | None) -> str:
        return cell if isinstance(cell, str) else "-" if cell is None else f"{cell:.{self.decimals}f}"


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
