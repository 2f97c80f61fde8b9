"""An edition: the components that the published rules do not list."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from companion.rules.board import Board
from companion.rules.pieces import PASS, STAR, Ally, Attack, Cards, Cell, Face
from companion.rules.steps import Nagareboshi

FORMAT = 1
_board = lru_cache(maxsize=8)(Board)  # editions that differ elsewhere share its searches


class Territory(NamedTuple):
    name: str
    ally: str
    powers: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Edition:
    """One box's spinner, decks, allies and board. Get one from `load_edition`."""

    name: str
    faces: tuple[Face, ...]
    danger: int
    spirit_cards: Cards
    nagareboshi: Mapping[str, int]
    hits: int
    accuracy: float
    attacks: tuple[Attack, ...]
    one_ally_per_territory: bool
    one_beats_five_in_challenges: bool
    exact_landing: bool
    territories: Mapping[str, Territory]
    roads: tuple[tuple[str, ...], ...]
    squares: Mapping[str, Face]
    positions: Mapping[str, tuple[float, ...]]
    scatter: str = "anywhere"

    def __hash__(self) -> int:
        return hash((self.name, self.faces))

    def __repr__(self) -> str:
        return f"<Edition {self.name!r}>"

    @cached_property
    def board(self) -> Board:
        steps = frozenset(face for face in self.faces if isinstance(face, int))
        return _board(self.roads, frozenset((PASS, *self.territories)), steps, self.exact_landing)

    # What follows is sorted, so that the order of keys in a file never changes a game.

    @cached_property
    def stars(self) -> tuple[str, ...]:
        return tuple(sorted(square for square, mark in self.squares.items() if mark == STAR))

    @cached_property
    def nagareboshi_deck(self) -> tuple[Nagareboshi, ...]:
        """A card that the edition does not name, such as one added since, is not in it."""
        counts = sorted(self.nagareboshi.items())
        return tuple(Nagareboshi(card) for card, copies in counts for _ in range(copies))

    @cached_property
    def tokens(self) -> Mapping[str, tuple[Ally, ...]]:
        """Each territory's ally tokens, strongest first."""
        return {
            key: tuple(Ally(key, power) for power in sorted(territory.powers, reverse=True))
            for key, territory in sorted(self.territories.items())
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Edition":
        """Build from a complete edition that is known to be good."""
        bear, board = data["akakabuto"], data["board"]
        return cls(
            name=data["name"],
            faces=tuple(data["spinner"]["faces"]),
            danger=data["riki"]["danger"],
            spirit_cards=tuple(data["spirit"]["cards"]),
            nagareboshi=dict(data["nagareboshi"]),
            hits=bear["hits"],
            accuracy=bear["accuracy"],
            scatter=bear.get("scatter", "anywhere"),
            attacks=tuple(tuple(map(Cell, points)) for points in bear["attacks"]),
            **data["rules"],
            territories={
                key: Territory(each["name"], each["ally"], tuple(each["powers"]))
                for key, each in data["territories"].items()
            },
            roads=tuple(map(tuple, board["roads"])),
            squares=dict(board.get("squares", {})),
            positions={key: tuple(at) for key, at in board.get("positions", {}).items()},
        )

    def to_dict(self) -> dict[str, Any]:
        """The complete edition, keyed as in TOML."""
        board: dict[str, Any] = {"roads": [*map(list, self.roads)], "squares": {**self.squares}}
        if self.positions:
            board["positions"] = {key: list(at) for key, at in self.positions.items()}
        return {
            "format": FORMAT,
            "name": self.name,
            "spinner": {"faces": list(self.faces)},
            "riki": {"danger": self.danger},
            "spirit": {"cards": list(self.spirit_cards)},
            "nagareboshi": dict(self.nagareboshi),
            "akakabuto": {
                "hits": self.hits,
                "accuracy": self.accuracy,
                "scatter": self.scatter,
                "attacks": [[cell.value for cell in points] for points in self.attacks],
            },
            "rules": {
                "one_ally_per_territory": self.one_ally_per_territory,
                "one_beats_five_in_challenges": self.one_beats_five_in_challenges,
                "exact_landing": self.exact_landing,
            },
            "territories": {
                key: {"name": each.name, "ally": each.ally, "powers": list(each.powers)}
                for key, each in self.territories.items()
            },
            "board": board,
        }
