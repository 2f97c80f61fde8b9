"""A simulation's results as JSON, and as the rows that the terminal and the report both show."""

from collections.abc import Sequence
from typing import Any

from companion.lab.simulate import Experiment
from companion.lab.totals import Totals, differences, interval
from companion.words import say

Rows = list[list[str]]
_ORDINALS = ("1st", "2nd", "3rd", "4th")


def as_json(experiment: Experiment, totals: Sequence[Totals]) -> dict[str, Any]:
    players = len(experiment.bots)
    first, *others = (
        {"edition": edition.name} | total.summary(players)
        for edition, total in zip(experiment.editions, totals, strict=False)
    )
    result = first | {
        "players": players,
        "bots": list(experiment.bots),
        "seed": experiment.seed,
        "step_limit": experiment.step_limit,
        "seconds": dict(experiment.seconds),
    }
    if others:
        result |= {"compared": others[0], "differences": differences(*totals)}
    return result


def heading(result: dict[str, Any]) -> str:
    return f"{result['games']:,} games of {', '.join(result['bots'])}; seed {result['seed']}"


def method(result: dict[str, Any]) -> str:
    table = ", ".join(f"{kind} {seconds:g}" for kind, seconds in result["seconds"].items())
    return f"Minutes are an estimate, from these seconds per event: {table}."


def labels(result: dict[str, Any]) -> list[str]:
    """What to call each edition; an owner's copy often keeps the built-in name."""
    if "compared" not in result:
        return [say(result["edition"], "en")]
    return [say(f"A: {result['edition']}", "en"), say(f"B: {result['compared']['edition']}", "en")]


def _figures(summary: dict[str, Any], result: dict[str, Any]) -> dict[str, str]:
    games = summary["games"]

    def share(count: int) -> str:
        low, high = interval(count, games)
        return f"{count / games:.1%} ({100 * low:.1f} to {100 * high:.1f})"

    def spread(of: dict[str, float]) -> str:
        return f"{of['median']:.0f} ({of['p10']:.0f} to {of['p90']:.0f})"

    return {
        "minutes (estimate): median, middle 80%": spread(summary["minutes"]),
        "turns: median, middle 80%": spread(summary["turns"]),
        "drops per game": f"{summary['drops_per_game']:.1f}",
        **{
            f"seat {seat + 1} ({bot}) wins": share(wins)
            for seat, (bot, wins) in enumerate(zip(result["bots"], summary["wins"], strict=True))
        },
        **{
            f"{order} to play wins": share(wins)
            for order, wins in zip(_ORDINALS, summary["wins_by_turn_order"], strict=False)
        },
        "Akakabuto wins": share(summary["akakabuto_wins"]),
        "Riki reaches Danger": share(summary["games_with_danger"]),
        "a player goes out": share(summary["games_with_a_player_out"]),
        f"unfinished after {result['step_limit']:,} steps": f"{summary['unfinished']:,}",
    }


def tables(result: dict[str, Any]) -> list[Rows]:
    """Each table's first row is its header."""
    columns = [_figures(each, result) for each in (result, result.get("compared")) if each]
    figures = [[label, *(column[label] for column in columns)] for label in columns[0]]
    found = [[["shares have 95% intervals", *labels(result)], *figures]]
    if "compared" in result:
        changes = [
            [
                row["measure"],
                *(f"{mean:.2f}" for mean in row["means"]),
                f"{row['change']:+.2f} ± {row['margin']:.2f}",
                "more than noise" if row["more_than_noise"] else "within noise",
            ]
            for row in result["differences"]
        ]
        found.append([["mean per game, same seeds", "A", "B", "B - A", "verdict"], *changes])
    return found


def aligned(rows: Rows) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_text(result: dict[str, Any]) -> str:
    return "\n\n".join((heading(result), *map(aligned, tables(result)), method(result)))
