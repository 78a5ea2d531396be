"""The corpus check's charts: document lengths and label sizes."""

import numpy as np
import plotly.graph_objects as go

from semtopic.charts.theme import ACCENT, literal, styled

LABELS_SHOWN = 15
_HEIGHT = 260


def length_chart(words: np.ndarray) -> go.Figure:
    """Documents by length. The longest hundredth share the last bar, or would hide the rest."""
    top = max(int(np.quantile(words, 0.99)), 1)
    width = -(-top // 30)
    counts = np.bincount(np.minimum(words, top) // width)
    starts = np.arange(len(counts)) * width
    spans = [f"{start:,} to {start + width - 1:,}" for start in starts[:-1]]
    bars = go.Bar(
        x=starts + width / 2,
        y=counts,
        customdata=[*spans, f"{starts[-1]:,} or more"],
        marker_color=ACCENT,
        hovertemplate="%{y:,} documents of %{customdata} words<extra></extra>",
    )
    layout = {"bargap": 0.08, "xaxis_title": "Words in a document", "yaxis_title": "Documents"}
    return styled(go.Figure(bars, layout), height=_HEIGHT)


def label_chart(sizes: dict[str, int]) -> go.Figure:
    """The largest labels, largest at the top."""
    shown = list(sizes)[:LABELS_SHOWN]
    bars = go.Bar(
        x=[sizes[label] for label in shown],
        customdata=[literal(label) for label in shown],
        orientation="h",
        marker_color=ACCENT,
        hovertemplate="%{customdata}: %{x:,} documents<extra></extra>",
    )
    ticks = [literal(label if len(label) <= 30 else f"{label[:29]}…") for label in shown]
    yaxis = {"tickvals": list(range(len(shown))), "ticktext": ticks, "autorange": "reversed"}
    layout = {"xaxis_title": "Documents", "yaxis": yaxis}
    return styled(go.Figure(bars, layout), height=max(_HEIGHT, 80 + 18 * len(shown)))
