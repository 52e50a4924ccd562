"""Draws speed-ups over slangc as an SVG bar chart."""

from html import escape

WIDTH, ROW, LABELS, BARS = 720, 22, 170, 480


def panel(title: str, speedups: dict[str, float], top: int) -> list[str]:
    """A title, a bar for each kernel, and a line where slangc stands."""
    unit = BARS / max(1, *speedups.values())
    shapes = [f'<text x="12" y="{top}" font-weight="bold">{escape(title)}</text>']
    y = top
    for name, speedup in speedups.items():
        y += ROW
        length = unit * speedup
        shapes += [
            f'<text x="{LABELS - 8}" y="{y}" text-anchor="end">{escape(name)}</text>',
            f'<rect x="{LABELS}" y="{y - 13}" width="{length:.1f}" height="16" fill="#3b7dd8"/>',
            f'<text x="{LABELS + max(length, unit) + 6:.1f}" y="{y}">{speedup:.1f}×</text>',
        ]
    x = f"{LABELS + unit:.1f}"
    return [
        *shapes,
        f'<path d="M{x} {top + 6}V{y + 8}" stroke="#222" stroke-dasharray="3"/>',
        f'<text x="{x}" y="{y + ROW}" text-anchor="middle">slangc</text>',
    ]


def draw(panels: dict[str, dict[str, float]]) -> str:
    """`panels` maps each title to its kernels' speed-ups."""
    shapes, top = [], ROW
    for title, speedups in panels.items():
        shapes += panel(title, speedups, top)
        top += ROW * (len(speedups) + 3)
    header = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{top - ROW}" '
        'font-family="sans-serif" font-size="13" fill="#222">'
    )
    return "\n".join(
        [header, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"]
    )
