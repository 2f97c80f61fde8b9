"""A simulation's results as JSON, and as the rows that the terminal and the report both show."""

import json
import re
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from companion.editions.namesake import changed_from
from companion.lab.own_bot import BotFile
from companion.lab.simulate import Experiment
from companion.lab.totals import Totals, differences, interval
from companion.lab.variants import differing, keys_of
from companion.words import say

Rows = list[list[str]]


def as_json(experiment: Experiment, totals: Sequence[Totals]) -> dict[str, Any]:
    editions = experiment.editions
    files = experiment.files or [None] * len(editions)
    first, *others = (
        {"edition": edition.name, "changed": bool(changed_from(edition)), "file": file}
        | total.summary(players)
        for edition, file, total, players in zip(
            editions, files, totals, experiment.seats, strict=False
        )
    )
    result = first | {
        "players": experiment.seats[0],
        "bots": [
            str(bot) if isinstance(bot, str | BotFile) else type(bot).__name__
            for bot in experiment.bots
        ],
        "seed": experiment.seed,
        "step_limit": experiment.step_limit,
        "seconds": dict(experiment.seconds),
    }
    if others:
        if experiment.house_rules:
            result["set"] = list(experiment.house_rules)
        changes = [
            differences(totals[0], *pair)
            for pair in zip(totals[1:], totals[len(editions) :], strict=False)
        ]
        result["comparisons"] = [
            summary | {"keys": differing(editions[0], edition), "differences": change}
            for summary, edition, change in zip(others, editions[1:], changes, strict=True)
        ]
    if key := experiment.varied:
        values = experiment.players or [keys_of(edition)[key] for edition in editions]
        result["vary"] = {"key": key, "values": list(values)}
    return result


def runs(result: dict[str, Any]) -> list[dict[str, Any]]:
    return [result, *result.get("comparisons", ())]


def heading(result: dict[str, Any]) -> str:
    return f"{result['games']:,} games of {', '.join(result['bots'])}; seed {result['seed']}"


def method(result: dict[str, Any]) -> str:
    table = ", ".join(f"{kind} {seconds:g}" for kind, seconds in result["seconds"].items())
    return f"Minutes are an estimate, from these seconds per event: {table}."


def _letter(number: int) -> str:
    return chr(ord("A") + number)


def _typed(value: object) -> str:
    return say(json.dumps(value, ensure_ascii=False), "en")


def labels(result: dict[str, Any]) -> list[str]:
    """Name each edition by its file, since an owner's copy often keeps the built-in name."""
    if "vary" in result:
        return list(map(_typed, result["vary"]["values"]))
    if "comparisons" not in result:
        return [say(result["edition"], "en") + (", changed" if result["changed"] else "")]
    names = [run["file"] or run["edition"] for run in runs(result)]
    if "set" in result:
        names[0] += f" with {', '.join(result['set'])}"
    return [say(f"{_letter(number)}: {name}", "en") for number, name in enumerate(names)]


def _keys(keys: dict[str, list[Any]]) -> str:
    """Say which keys differ, with their values if those are short.

    Many keys of one table count as one.
    """
    said = []
    for key, values in keys.items():
        in_same_table = [other for other in keys if other.startswith(key.split(".")[0])]
        many = key.count(".") > 1 and len(in_same_table) > 4
        before, after = ("none" if value is None else _typed(value) for value in values)
        brief = f"{key} {before} → {after}" if len(before + after) <= 40 else key
        said.append(re.sub(r"^(board\.\w+|territories|cards).*", r"\1", key) if many else brief)
    return say(", ".join(dict.fromkeys(said)), "en") or "no key"


def notes(result: dict[str, Any]) -> list[str]:
    """Return how each edition differs from the first."""
    if "vary" in result:
        return [
            say(f"{result['file'] or result['edition']}, varying {result['vary']['key']}", "en"),
            "± is a 95% margin. A difference that is within it may be only noise.",
        ]
    compared = zip(labels(result)[1:], runs(result)[1:], strict=True)
    return [f"{label} differs from A in {_keys(run['keys'])}" for label, run in compared]


def _figures(summary: dict[str, Any], result: dict[str, Any]) -> dict[str, str]:
    games = summary["games"]
    is_brief = "vary" in result  # A sweep has many columns.

    def share(count: int, games: int = games) -> str:
        if not games:
            return "-"
        low, high = interval(count, games)
        if is_brief:
            margin = max(high - count / games, count / games - low)
            return f"{count / games:.1%} ±{100 * margin:.1f}"
        return f"{count / games:.1%} ({100 * low:.1f} to {100 * high:.1f})"

    def part(name: str) -> str:
        return f"{summary[name]:.1%} ±{100 * summary['margins'][name]:.1f}"

    def mean(name: str) -> str:
        return f"{summary[name]:.1f} ±{summary['margins'][name]:.1f}"

    def spread(of: dict[str, float]) -> str:
        middle = "" if is_brief else f" ({of['p10']:.0f} to {of['p90']:.0f})"
        return f"{of['median']:.0f}{middle}"

    by_order = summary["wins_by_turn_order"]
    # Lots decide who starts, so among bots that are all alike a seat means nothing.
    shares = "/".join(f"{100 * count / games:.1f}" for count in by_order)
    margin = max(high - low for low, high in (interval(count, games) for count in by_order)) / 2
    wins = {"wins by turn order, %": f"{shares} (±{100 * margin:.1f})"}
    if len(set(result["bots"])) > 1:
        seats = enumerate(zip(result["bots"], summary["wins"], strict=False), 1)
        wins |= {f"seat {seat} ({bot}) wins": share(count) for seat, (bot, count) in seats}
    return {
        "minutes (estimate): median, middle 80%": spread(summary["minutes"]),
        "turns: median, middle 80%": spread(summary["turns"]),
        "quiet turns": part("quiet_turns"),
        "longest drought: median, middle 80%": spread(summary["longest_drought"]),
        "worst run of lost challenges: median, middle 80%": spread(
            summary["worst_run_of_lost_challenges"]
        ),
        "someone gathers no ally": share(summary["games_with_a_player_with_no_ally"]),
        "numbered squares per game": mean("numbered_squares_per_game"),
        "swaps and new hands per game": mean("swaps_and_new_hands_per_game"),
        "drops per game": mean("drops_per_game"),
        "drops, 90th percentile": f"{summary['drops']['p90']:.0f}",
        "drops as aimed": part("drops_as_aimed"),
        "drops on a struck cell": part("drops_on_struck"),
        "players who drop Gin": part("players_who_drop"),
        "the first fighter wins": share(summary["first_fighter_wins"]),
        **{
            f"the {deal} deal wins": share(*itemgetter("wins", "games")(summary[f"{deal}_deal"]))
            for deal in ("best", "worst")
        },
        **wins,
        "Akakabuto wins": share(summary["akakabuto_wins"]),
        "Riki reaches Danger": share(summary["games_with_danger"]),
        "a player goes out": share(summary["games_with_a_player_out"]),
        f"unfinished after {result['step_limit']:,} steps": f"{summary['unfinished']:,}",
    }


def _verdict(row: dict[str, Any], first: str, other: str) -> str:
    """Say which edition has more of a measure, if the difference is more than noise."""
    if not row["more_than_noise"]:
        return "within noise"
    return f"{other if row['change'] > 0 else first} has more"


def tables(result: dict[str, Any]) -> list[Rows]:
    """Return the tables to show. Each table's first row is its header."""
    columns = [_figures(run, result) for run in runs(result)]
    names = labels(result)
    figures = [
        [label, *(each.get(label, "-") for each in columns)] for label in max(columns, key=len)
    ]
    if "vary" in result:
        figures = [[label.removesuffix(", middle 80%"), *cells] for label, *cells in figures]
        return [[[result["vary"]["key"], *names], *figures]]
    found = [[["shares have 95% intervals", *names], *figures]]
    for number, run in enumerate(runs(result)[1:], 1):
        changes = [
            [
                row["measure"],
                *(f"{mean:.2f}" for mean in row["means"]),
                f"{abs(row['change']):.2f} ± {row['margin']:.2f}",
                _verdict(row, names[0], names[number]),
            ]
            for row in run["differences"]
        ]
        other = _letter(number)
        found.append([["mean per game, same seeds", "A", other, "difference", "verdict"], *changes])
    return found


def aligned(rows: Rows) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_text(result: dict[str, Any]) -> str:
    return "\n\n".join(
        (
            "\n".join((heading(result), *notes(result))),
            *map(aligned, tables(result)),
            method(result),
        )
    )
