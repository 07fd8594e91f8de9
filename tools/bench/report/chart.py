"""The headline rows as an SVG bar chart."""

from html import escape
from math import log10

from tools.bench.report.figures import ratio
from tools.bench.report.table import times
from tools.bench.rows import ROWS
from tools.sandbox import Object

_WIDTH, _LEFT, _RIGHT, _TOP, _STEP = 820, 330, 60, 64, 24
_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_INK, _GRID, _MODULE, _COMMAND = "#1f2328", "#d8dee4", "#0969da", "#bf5700"


def chart(results: Object) -> str:
    bars = [(row, ratio(results[row.name])) for row in ROWS if row.charted and row.name in results]
    largest = max((max(value or 1, row.ratio or 1) for row, value in bars), default=1)
    end = next((tick for tick in _TICKS[1:] if tick >= largest), largest)
    bottom = _TOP + _STEP * len(bars)

    def x(value: float) -> int:
        return _LEFT + round(log10(max(value, 1)) / log10(end) * (_WIDTH - _LEFT - _RIGHT))

    parts = [
        f'<rect width="{_WIDTH}" height="{bottom + 30}" fill="white"/>',
        _text(12, 24, "Times faster than the peer, on a logarithmic scale", 'font-weight="bold"'),
        _text(12, 46, "■ Modules, against the originals", f'fill="{_MODULE}"'),
        _text(250, 46, "■ Command line, against kubectl", f'fill="{_COMMAND}"'),
        _text(500, 46, "| Target"),
    ]
    for tick in (tick for tick in _TICKS if tick <= end):
        parts.append(f'<path d="M{x(tick)} {_TOP}V{bottom}" stroke="{_GRID}"/>')
        parts.append(_text(x(tick), bottom + 18, f"{tick}x", 'text-anchor="middle"'))
    for index, (row, value) in enumerate(bars):
        top, tip, target = _TOP + index * _STEP, x(value or 1), x(row.ratio or 1)
        colour = _COMMAND if row.group == "cli" else _MODULE
        title = row.title.replace("`", "").removesuffix(" (tuned)")
        parts += [
            _text(_LEFT - 8, top + 16, title, 'text-anchor="end"'),
            f'<rect x="{_LEFT}" y="{top + 4}" width="{tip - _LEFT}" height="16" fill="{colour}"/>',
            f'<path d="M{target} {top + 1}v22" stroke="{_INK}" stroke-width="2"/>',
            _text(max(tip, target) + 6, top + 16, times(value)),
        ]
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom + 30}"'
        f' font-family="sans-serif" font-size="13" fill="{_INK}">'
    )
    return "\n".join([head, *parts, "</svg>", ""])


def _text(x: int, y: int, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'
