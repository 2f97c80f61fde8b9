"""A simulation as one self-contained HTML page."""

import io
import warnings
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from companion.lab.summary import Rows, heading, labels, method, notes, tables
from companion.lab.totals import COMPARED, Totals, interval

_COLOURS = ("#2b5d8a", "#c8502f", "#3f8f5b", "#8a4fa3", "#c79a1e", "#4aa6b5") * 5
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2530; max-width: 66rem; margin: 2rem auto;
       padding: 0 1rem }
h1 { margin-bottom: 0; overflow-wrap: anywhere } h2 { font-size: 1.05rem; margin: 0 }
p, figcaption { color: #55606e } figcaption { font-size: .9rem }
table { border-collapse: collapse; margin: 1.5rem 0; font-variant-numeric: tabular-nums }
td, th { padding: .2rem 1.6rem .2rem 0; text-align: left; border-bottom: 1px solid #dde2e8 }
.plots { display: grid; gap: 2rem; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)) }
figure { margin: 0 } img { width: 100% }
"""  # noqa: E501
Plot = Callable[[Axes, Sequence[Totals]], None]


def _spread(name: str, unit: str, scale: float, axes: Axes, runs: Sequence[Totals]) -> None:
    top = max(run.percentiles(name, scale)["p90"] for run in runs) * 1.8 + 1
    width = max(1, round(top / 40))
    for run, colour in zip(runs, _COLOURS, strict=False):
        values, games = zip(*sorted(run[name].items()), strict=True)
        axes.hist(
            [min(value * scale, top) for value in values],
            bins=[edge - 0.5 for edge in range(0, int(top) + 2 * width + 1, width)],
            weights=[count / sum(games) for count in games],
            color=colour,
            alpha=0.55 if len(runs) == 2 else 0.85,
            histtype="step" if len(runs) > 2 else "bar",
            rwidth=0.9,
        )
    if name == "seconds":
        axes.axvspan(30, 60, color="#e9edd8", zorder=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel=unit, ylabel="share of games")


def _shares(axes: Axes, number: int, of: int, points: dict[int, tuple[int, int]]) -> None:
    """Plot each point, which is a count and its total, with its 95% interval."""
    for at, (count, total) in points.items():
        x = at + (number - (of - 1) / 2) * min(0.2, 0.7 / of)
        axes.plot([x, x], interval(count, total), color=_COLOURS[number], linewidth=2)
        axes.plot(x, count / total, "o", color=_COLOURS[number])


def _fair_share(axes: Axes, players: int) -> None:
    axes.axhline(1 / players, color="#55606e", linestyle="--", linewidth=1)


def _turn_order(players: int, axes: Axes, runs: Sequence[Totals]) -> None:
    for number, run in enumerate(runs):
        wins = {order + 1: (run["order"][order], run["turns"].total()) for order in range(players)}
        _shares(axes, number, len(runs), wins)
    axes.axhspan(1 / players - 0.03, 1 / players + 0.03, color="#e9edd8", zorder=0)
    _fair_share(axes, players)
    axes.set(xticks=range(1, players + 1), xlim=(0.5, players + 0.5))
    axes.set(xlabel="place in the turn order", ylabel="wins")


def _endings(axes: Axes, runs: Sequence[Totals]) -> None:
    for number, run in enumerate(runs):
        games = run["turns"].total()
        counts = (games - run["out"][0], run["bear"][1], run["unfinished"][1])
        _shares(axes, number, len(runs), {at: (count, games) for at, count in enumerate(counts)})
    axes.set_xticks(range(3), ["a player goes out", "Akakabuto wins", "unfinished"])
    axes.set(xlim=(-0.5, 2.5), ylabel="share of games")


def _hands(players: int, axes: Axes, runs: Sequence[Totals]) -> None:
    for number, run in enumerate(runs):
        dealt: Counter[int] = run["hands"]
        common = sorted(hand for hand in dealt if dealt[hand] >= dealt.total() / 200)
        _shares(axes, number, len(runs), {h: (run["winning_hands"][h], dealt[h]) for h in common})
    _fair_share(axes, players)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="sum of the five cards dealt", ylabel="wins")


def _fighters(players: int, axes: Axes, runs: Sequence[Totals]) -> None:
    for number, run in enumerate(runs):
        games = run["turns"].total()
        points = {n: (run["fighters"][n], games) for n in range(1, players + 1)}
        _shares(axes, number, len(runs), points | {0: (run["first_fighter"][1], games)})
    axes.set_xticks(
        range(players + 1),
        ["first fighter\nwins", "1 fights", *(f"{count} fight" for count in range(2, players + 1))],
    )
    axes.set(xlim=(-0.5, players + 0.5), ylabel="share of games")


def _swept(name: str, result: dict[str, Any], axes: Axes, runs: Sequence[Totals]) -> None:
    """Plot a measure's mean at each value of the key, with its 95% interval."""
    label, scale = COMPARED[name]
    values = result["vary"]["values"]
    numeric = all(type(value) in (int, float) for value in values)
    means = [run.mean(name) * scale for run in runs]
    margins = [run.margin(name) * scale for run in runs]
    at = values if numeric else range(len(values))
    across, up, errors = zip(*sorted(zip(at, means, margins, strict=True)), strict=True)
    axes.errorbar(across, up, errors, fmt="o-" if numeric else "o", color=_COLOURS[0])
    axes.set_xticks(at, [text[:24] for text in labels(result)])
    axes.set(xlabel=result["vary"]["key"], ylabel=label, ylim=(0, 1.15 * axes.get_ylim()[1]))


def _is_flat(name: str, runs: Sequence[Totals]) -> bool:
    """Return whether a measure is 0 in 99 games of 100, for every edition.

    The tables still have it.
    """
    return all(run[name][0] >= 0.99 * run[name].total() for run in runs)


def _figure(title: str, caption: str, plot: Plot, runs: Sequence[Totals], names: list[str]) -> str:
    style = {"svg.hashsalt": "akakabuto", "text.parse_math": False}
    with rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        # A plot's font may lack a letter of a name, which the tables still show whole.
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(5.6, 3.2), layout="constrained")
        axes = figure.subplots()
        plot(axes, runs)
        if names:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.spines[["top", "right"]].set_visible(False)
        if len(names) > 1:
            keys = [axes.plot([], [], "s", color=colour)[0] for colour in _COLOURS[: len(names)]]
            axes.legend(keys, [name[:30] for name in names], frameon=False)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata={"Date": None})
    source = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
    image = f'<img alt="Plot: {title}" src="{source}">'
    return f"<figure><h2>{title}</h2>{image}<figcaption>{caption}</figcaption></figure>"


def _table(rows: Rows) -> str:
    def line(row: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"

    return f"<table>{line(rows[0], 'th')}{''.join(line(row, 'td') for row in rows[1:])}</table>"


def as_html(result: dict[str, Any], totals: Sequence[Totals]) -> str:
    players = result["players"]
    names = labels(result)
    tail = "The last bar holds all that lie beyond it."
    plots: list[tuple[str, str, Plot]] = [
        (
            "Length in minutes (estimate)",
            f"The band is the 30 to 60 minutes that the rules promise. {tail}",
            partial(_spread, "seconds", "minutes", 1 / 60),
        ),
        ("Length in turns", "All players' turns together.", partial(_spread, "turns", "turns", 1)),
        (
            "Wins by turn order",
            "Bars are 95% intervals. The band is three points either side of a fair share.",
            partial(_turn_order, players),
        ),
        (
            "How much the starting hand decides",
            "Bars are 95% intervals, and the line is a fair share. The rarest hands are left out.",
            partial(_hands, players),
        ),
        ("How often Riki reaches Danger", tail, partial(_spread, "danger", "times in a game", 1)),
        ("Drops per game", tail, partial(_spread, "drops", "drops", 1)),
        (
            "Quiet turns",
            "Turns that are only a move or a numbered square.",
            partial(_spread, "quiet_share", "% of a game's turns", 0.1),
        ),
        (
            "The longest drought",
            f"The longest run of one player's turns with no new ally or drop. {tail}",
            partial(_spread, "drought", "turns", 1),
        ),
        (
            "The worst run of lost challenges",
            f"The most that one player lost with no win between. {tail}",
            partial(_spread, "losing_run", "challenges", 1),
        ),
        ("Who gets to fight", "Bars are 95% intervals.", partial(_fighters, players)),
        ("Going out, and the bear winning", "Bars are 95% intervals.", _endings),
    ]
    title = escape(" against ".join(names))
    runs = totals[: len(names)]
    idle = {"danger": "How often Riki reaches Danger", "drops": "Drops per game"}
    empty = {title for name, title in idle.items() if _is_flat(name, runs)}
    if all(_is_flat(name, runs) for name in ("out", "bear", "unfinished")):
        empty.add("Going out, and the bear winning")
    plots = [plot for plot in plots if plot[0] not in empty]
    if "vary" in result:
        title = escape(f"Varying {result['vary']['key']}")
        names = []
        caption = "The mean per game, with its 95% interval."
        plots = [
            (label[0].upper() + label[1:], caption, partial(_swept, name, result))
            for name, (label, _scale) in COMPARED.items()
            if not _is_flat(name, runs)
        ]
    figures = "".join(_figure(*plot, runs, names) for plot in plots)
    about = "".join(f"<p>{escape(line)}</p>" for line in (heading(result), *notes(result)))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>Akakabuto: {title}</title><style>{_STYLE}</style>"
        f"<h1>{title}</h1>{about}{''.join(map(_table, tables(result)))}"
        f'<div class="plots">{figures}</div><p>{escape(method(result))}</p></html>\n'
    )
