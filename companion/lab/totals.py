"""What many games add up to. It is all counts, so the order of adding changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import fsum, hypot, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from companion.lab.tally import GameTally
from companion.rules.events import KINDS, Dropped, Eliminated, Redrew, Swapped, Turn
from companion.rules.game import FullGame

SECONDS = {
    "spin": 8, "move": 6, "square": 6, "nagareboshi": 10, "swap": 20, "redraw": 10, "round": 6,
    "challenge": 8, "ally": 4, "riki": 2, "drop": 20, "attack": 10,
}  # fmt: skip
"""A guess at how long each event takes at a table."""

Measures = dict[str, int]
_TWELFTHS = 12  # A share of two, three or four players is a whole number of these.
Z95 = NormalDist().inv_cdf(0.975)


class Compared(NamedTuple):
    label: str
    scale: float


COMPARED = {
    "seconds": Compared("minutes (estimate)", 1 / 60),
    "turns": Compared("turns", 1),
    "drops": Compared("drops", 1),
    "danger": Compared("times Riki reaches Danger", 1),
    "out": Compared("players who go out", 1),
    "bear": Compared("Akakabuto wins, %", 100),
    "first": Compared("the first player wins, %", 100),
    "unfinished": Compared("unfinished, %", 100),
    "quiet_share": Compared("quiet turns, % of a game", 0.1),
    "drought": Compared("longest drought", 1),
    "fighter_share": Compared("players who drop Gin, %", 100 / _TWELFTHS),
    "first_fighter": Compared("the first fighter wins, %", 100),
    "losing_run": Compared("worst run of lost challenges", 1),
    "shut_out": Compared("someone gathers no ally, %", 100),
}


def measure(game: FullGame, tally: GameTally, seconds: Mapping[str, float]) -> Measures:
    event_counts = tally.event_counts
    quiet = event_counts[Turn] - tally.lively_turns
    return {
        "seconds": round(
            fsum(seconds.get(name, 0) * event_counts[kind] for kind, name in KINDS.items())
        ),
        "turns": event_counts[Turn],
        "drops": event_counts[Dropped],
        "as_aimed": tally.drops_as_aimed,
        "not as_aimed": event_counts[Dropped] - tally.drops_as_aimed,
        "struck": tally.drops_on_struck,
        "not struck": event_counts[Dropped] - tally.drops_on_struck,
        "numbered": tally.numbered_squares,
        "new_hands": event_counts[Swapped] + event_counts[Redrew],
        "danger": tally.times_in_danger,
        "out": event_counts[Eliminated],
        "bear": int(game.over and game.winner is None),
        "first": int(game.winner == game.first),
        "unfinished": int(not game.over),
        "quiet": quiet,
        "not quiet": tally.lively_turns,
        "quiet_share": round(1000 * quiet / max(event_counts[Turn], 1)),
        "drought": tally.longest_drought,
        "fighters": len(tally.fighters),
        "fighter_share": _TWELFTHS * len(tally.fighters) // len(game.players),
        "first_fighter": int(game.winner in tally.fighters[:1]),
        "losing_run": tally.worst_losing_run,
        "shut_out": int(len(tally.have_had_an_ally) < len(game.players)),
    }


class Totals(defaultdict[str, Counter[int]]):
    """For each measure, how many games had each value."""

    def __init__(self, *_: object) -> None:
        super().__init__(Counter)

    def merge(self, other: "Totals") -> None:
        for name, counts in other.items():
            self[name].update(counts)

    def count(self, measures: Measures) -> None:
        for name, value in measures.items():
            self[name][value] += 1

    def count_game(self, game: FullGame, steps: int, measures: Measures) -> None:
        self.count(measures)
        self["steps"][0] += steps
        self["hands"].update(map(sum, game.dealt))
        if game.winner is not None:
            order = (game.winner - game.first) % len(game.players)
            hand = sum(game.dealt[game.winner])
            self.count({"seat": game.winner, "order": order, "winning_hands": hand})
        dealt = list(map(sum, game.dealt))
        for name, pick in (("best_deal", max), ("worst_deal", min)):
            if dealt and dealt.count(pick(dealt)) == 1:
                has_won = game.winner == dealt.index(pick(dealt))
                self.count({name: 1 if has_won else 0})

    def mean(self, name: str) -> float:
        return sum(value * n for value, n in self[name].items()) / self[name].total()

    def deviation(self, name: str) -> float:
        mean = self.mean(name)
        squares = fsum(n * (value - mean) ** 2 for value, n in sorted(self[name].items()))
        return sqrt(squares / max(self[name].total() - 1, 1))

    def margin(self, name: str) -> float:
        """Return half the width of the 95% interval of a measure's mean."""
        return Z95 * self.deviation(name) / sqrt(self[name].total())

    def margin_of_share(self, part: str, whole: str) -> float:
        """Return the same for one measure as a share of another, such as quiet turns of all turns.

        The turns of one game are not independent, so this goes by whole games (the delta method).
        """
        total = self.mean(whole) or 1
        share = self.mean(part) / total
        of_part, of_rest, of_whole = (self.margin(n) ** 2 for n in (part, f"not {part}", whole))
        squared = (1 - share) * of_part + share * of_rest - share * (1 - share) * of_whole
        return sqrt(max(squared, 0)) / total

    def percentiles(self, name: str, scale: float = 1) -> dict[str, float]:
        found: dict[str, float] = {}
        seen = 0
        total = self[name].total()
        for value, games in sorted(self[name].items()):
            seen += games
            for label, share in (("p10", 0.1), ("median", 0.5), ("p90", 0.9)):
                if seen >= share * total:
                    found.setdefault(label, round(value * scale, 1))
        return found

    def summary(self, players: int) -> dict[str, Any]:
        games = self["turns"].total()
        margins = {
            "quiet_turns": self.margin_of_share("quiet", "turns"),
            "drops_as_aimed": self.margin_of_share("as_aimed", "drops"),
            "drops_on_struck": self.margin_of_share("struck", "drops"),
            "players_who_drop": self.margin("fighters") / players,
            "drops_per_game": self.margin("drops"),
            "numbered_squares_per_game": self.margin("numbered"),
            "swaps_and_new_hands_per_game": self.margin("new_hands"),
        }
        return {
            "games": games,
            "steps": self["steps"][0],
            "wins": [self["seat"][seat] for seat in range(players)],
            "wins_by_turn_order": [self["order"][order] for order in range(players)],
            "akakabuto_wins": self["bear"][1],
            "unfinished": self["unfinished"][1],
            "minutes": self.percentiles("seconds", 1 / 60),
            "turns": self.percentiles("turns"),
            "drops_per_game": round(self.mean("drops"), 2),
            "numbered_squares_per_game": round(self.mean("numbered"), 2),
            "swaps_and_new_hands_per_game": round(self.mean("new_hands"), 2),
            "drops": self.percentiles("drops"),
            "drops_as_aimed": round(self.mean("as_aimed") / (self.mean("drops") or 1), 4),
            "drops_on_struck": round(self.mean("struck") / (self.mean("drops") or 1), 4),
            "games_with_danger": games - self["danger"][0],
            "games_with_a_player_out": games - self["out"][0],
            "quiet_turns": round(self.mean("quiet") / (self.mean("turns") or 1), 4),
            "longest_drought": self.percentiles("drought"),
            "worst_run_of_lost_challenges": self.percentiles("losing_run"),
            "games_with_a_player_with_no_ally": self["shut_out"][1],
            "players_who_drop": round(self.mean("fighters") / players, 4),
            "first_fighter_wins": self["first_fighter"][1],
            "margins": {name: round(margin, 4) for name, margin in margins.items()},
            **{
                name: {"games": self[name].total(), "wins": self[name][1]}
                for name in ("best_deal", "worst_deal")
            },
        }


def interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share."""
    centre = wins + Z95**2 / 2
    spread = Z95 * sqrt(wins * (games - wins) / games + Z95**2 / 4)
    return max(0, (centre - spread) / (games + Z95**2)), (centre + spread) / (games + Z95**2)


def differences(one: Totals, other: Totals, paired: Totals) -> list[dict[str, Any]]:
    """Return each measure's change between games on the same seed.

    Each also says whether it is more than noise.
    """
    deals = {f"{it}_deal": Compared(f"the {it} deal wins, %", 100) for it in ("best", "worst")}
    z = NormalDist().inv_cdf(1 - 0.025 / len(COMPARED | deals))  # 95% for all the rows together
    rows = []
    for name, (label, scale) in (COMPARED | deals).items():
        if not (games := min(one[name].total(), other[name].total())):
            continue
        change = other.mean(name) - one.mean(name)
        # Only some games have one best or worst deal, so those cannot be taken in pairs.
        unpaired = hypot(one.margin(name), other.margin(name))
        margin = z / Z95 * (unpaired if name in deals else paired.margin(name))
        rows.append(
            {
                "measure": label,
                "means": [round(totals.mean(name) * scale, 2) for totals in (one, other)],
                "change": round(change * scale, 2),
                "margin": round(margin * scale, 2),
                # The margin assumes a normal distribution, which does not hold for under 30 games.
                "more_than_noise": games >= 30 and abs(change) > margin,
            }
        )
    return rows
