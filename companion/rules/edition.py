"""An edition: the components that the published rules do not list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple

from companion.rules.board import Board
from companion.rules.cards import BUILT_IN_CARDS, Card, Effect, card_to_change
from companion.rules.frozen import FrozenDict
from companion.rules.pieces import FULL_PACK, PASS, STAR, Ally, Attack, Cards, Cell, Face, NamedAlly

FORMAT = 1
MOST_ATTACKS = 200
# These are the values of the house rules' keys in the published game, and in the Family game.
PUBLISHED: Final = {"allies_needed": FULL_PACK, "hands_change": False, "rally": False}
FAMILY: Final[dict[str, Any]] = {"allies_needed": 4, "hands_change": True, "rally": True}
# Editions with the same board and spinner share its searched moves.
_board = lru_cache(maxsize=8)(Board)


class Territory(NamedTuple):
    name: str
    ally: str
    powers: tuple[int, ...]  # one for each token
    allies: tuple[str, ...] = ()  # each token's own dog, if they are not all `ally`

    def to_dict(self) -> dict[str, Any]:
        keys = {"name": self.name, "ally": self.ally, "powers": list(self.powers)}
        return keys | ({"allies": list(self.allies)} if self.allies else {})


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
    cards: Mapping[str, Card] = field(default_factory=dict)  # those of `[cards]`
    # Paths of the cards' pictures start from this folder.
    folder: str = field(default="", compare=False)
    allies_needed: int = FULL_PACK  # H1
    hands_change: bool = False  # H2
    rally: bool = False  # H3

    def __post_init__(self) -> None:
        # The tables are made read-only, since editions are cached and shared between games.
        for name in ("nagareboshi", "territories", "squares", "positions", "cards"):
            object.__setattr__(self, name, FrozenDict(getattr(self, name)))

    def __hash__(self) -> int:
        return hash((self.name, self.faces))

    def __repr__(self) -> str:
        return f"<Edition {self.name!r}>"

    @cached_property
    def board(self) -> Board:
        steps = frozenset(face for face in self.faces if isinstance(face, int))
        steps |= {card.move for card in self.cards_in_deck.values() if card.move}
        return _board(self.roads, frozenset((PASS, *self.territories)), steps, self.exact_landing)

    # The properties below are sorted, so that the order of keys in a file never changes a game.

    @cached_property
    def stars(self) -> tuple[str, ...]:
        return tuple(sorted(square for square, mark in self.squares.items() if mark == STAR))

    @cached_property
    def cards_in_deck(self) -> Mapping[str, Card]:
        """Each kind of Nagareboshi card that has any copies, by its key."""
        cards = {**BUILT_IN_CARDS, **self.cards}
        for key in BUILT_IN_CARDS:
            cards[key] = cards[key]._replace(copies=self.nagareboshi.get(key, 0))
        return FrozenDict({key: cards[key] for key in sorted(cards) if cards[key].copies})

    @cached_property
    def card_effects(self) -> Mapping[str, tuple[Effect, ...]]:
        return FrozenDict({key: card.effects for key, card in self.cards_in_deck.items()})

    @cached_property
    def nagareboshi_deck(self) -> tuple[str, ...]:
        return tuple(key for key, card in self.cards_in_deck.items() for _ in range(card.copies))

    @cached_property
    def tokens(self) -> Mapping[str, tuple[Ally, ...]]:
        """Each territory's ally tokens, strongest first."""
        piles = {}
        for key, territory in sorted(self.territories.items()):
            pile = [Ally(key, power) for power in territory.powers]
            if territory.allies:
                named = zip(territory.powers, territory.allies, strict=True)
                pile = [NamedAlly(key, power, name) for power, name in named]
            piles[key] = tuple(sorted(pile, key=lambda ally: -ally.power))
        return FrozenDict(piles)

    @property
    def house_rules(self) -> dict[str, Any]:
        """The house rules that are in force, by their keys."""
        return {key: value for key in PUBLISHED if (value := getattr(self, key)) != PUBLISHED[key]}

    @property
    def most_allies(self) -> int:
        """How many allies one player could win in the territories."""
        counts = (len(territory.powers) for territory in self.territories.values())
        return sum(min(count, 1) if self.one_ally_per_territory else count for count in counts)

    def dog_of(self, ally: Ally) -> str:
        """Return the name on a token."""
        territory = self.territories[ally.territory]
        return ally.name if ally.name and ally.name in territory.allies else territory.ally

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Edition":
        """Build from a complete edition that is known to be good."""
        bear = data["akakabuto"]
        board = data["board"]
        return cls(
            name=data["name"],
            faces=tuple(data["spinner"]["faces"]),
            danger=data["riki"]["danger"],
            spirit_cards=tuple(data["spirit"]["cards"]),
            nagareboshi=dict(data["nagareboshi"]),
            cards={
                key: card_to_change(key).changed_by(keys)
                for key, keys in data.get("cards", {}).items()
            },
            hits=bear["hits"],
            accuracy=bear["accuracy"],
            scatter=bear.get("scatter", "anywhere"),
            attacks=tuple(tuple(map(Cell, points)) for points in bear["attacks"]),
            **data["rules"],
            territories={
                key: Territory(
                    each["name"], each["ally"], tuple(each["powers"]), tuple(each.get("allies", ()))
                )
                for key, each in data["territories"].items()
            },
            roads=tuple(map(tuple, board["roads"])),
            squares=dict(board.get("squares", {})),
            positions={key: tuple(at) for key, at in board.get("positions", {}).items()},
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the complete edition, keyed as in TOML. A house rule that is off is left out."""
        board: dict[str, Any] = {
            "roads": list(map(list, self.roads)),
            "squares": dict(self.squares),
        }
        if self.positions:
            board["positions"] = {key: list(at) for key, at in self.positions.items()}
        cards = {key: card.changes_from(card_to_change(key)) for key, card in self.cards.items()}
        return {
            "format": FORMAT,
            "name": self.name,
            "spinner": {"faces": list(self.faces)},
            "riki": {"danger": self.danger},
            "spirit": {"cards": list(self.spirit_cards)},
            "nagareboshi": dict(self.nagareboshi),
            **({"cards": cards} if cards else {}),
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
                **self.house_rules,
            },
            "territories": {key: each.to_dict() for key, each in self.territories.items()},
            "board": board,
        }
