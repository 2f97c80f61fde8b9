"""Checking one game's events against the rules, by playing them through the engine."""

import json
from collections import deque
from collections.abc import Iterator
from typing import Any

from companion.errors import AkakabutoError, IllegalActionError
from companion.rules.edition import Edition
from companion.rules.events import Event, JsonObject, as_json, plain
from companion.rules.game import FullGame
from companion.rules.pieces import DROP, HIT, LAST_CHANCE, MISS, NO_ALLIES, PLAYERS, Ally
from companion.rules.steps import Action
from companion.rules.table import GiveTurn, SameAttack, Table

# The rule behind each step and event.
_RULES = {
    "first": "R2: a random player starts",
    "deal": "R1, J6: five spirit cards are dealt from the deck",
    "hide": "R1: the edition's Hits lie among the nine weakness cards",
    "start": "R1: each player gets five spirit cards, and the Hits are hidden",
    "turn": "R2: turns go clockwise",
    "skip": "R17, J6: a lost turn is sat out",
    "spin": "R3: a turn starts with a spin, which shows one of the spinner's faces",
    "move": "R3, J2: a move uses the whole spin and visits no square twice",
    "square": "R5, J4: a player who can beat a numbered square does",
    "nagareboshi": "R4, J3: a star draws a card from what is left of the Nagareboshi deck",
    "warp": "J6: a card sends the pawn to another star square or territory",
    "swap": "R6, J5: one to three cards are swapped with another player",
    "give": "R6, J5: a swap gives one to three cards from the hand",
    "take": "J5: a swap draws from the other hand as it was",
    "redraw": "J6, H2: a card gives five new cards, and a challenge changes one",
    "draw": "H2: after a challenge one card goes under the deck, and its top card is drawn",
    "rally": "H3: the rally begins with the first fighter",
    "challenge": "R7, J7: another player is challenged, until one has won twice",
    "show": "J7: a card is shown from the hand, and then set aside",
    "answer": "J7: a card is shown from the hand, and then set aside",
    "round": "R7, J7: both show a card until one has won twice",
    "riki": "R5, R8, R11, J10: Riki goes up for a failure, down at the Pass, or as a card says",
    "ally": "R8 to R11, R16, J9, J11: allies are won, sent, taken and removed as the rules say",
    "leave": "R9, R10: at Danger the player puts one of their allies in the Pass",
    "send": "R12, R13: a fighter attacks every turn, with allies of their own",
    "aim": "J14: the player aims at a cell, unless the edition has no aiming",
    "land": "J14: Gin lands on a cell, and strays only as the edition's accuracy and scatter allow",
    "drop": "R13 to R15, J15: the power and the weakness card decide a drop",
    "attack": "R16, J3: Akakabuto draws from what is left of his deck; it lands where Gin did",
    "count": "R17: a fighter who has lost allies says whether any are left",
    "allies_left": "R17: a fighter who has lost allies says whether any are left",
    "landed": "R13: the power is 1, 2 or 3",
    "eliminated": "R17: whoever fails the last chance is out",
    "end": "R14, J16: a Hit wins, and Akakabuto wins when all are out",
    "over": "R14, J16: nothing follows the end",
}


class BrokenRuleError(AkakabutoError):
    def __init__(self, rule: str, finding: str) -> None:
        super().__init__(f"{finding} ({_RULES[rule]})")


def _json(value: object) -> str:
    text = json.dumps(as_json(value), sort_keys=True)
    return text if len(text) <= 120 else text[:119] + "…"


class Referee:
    """Checks a game's events in order. A field of the wrong shape raises a built-in error."""

    def __init__(self, start: JsonObject, edition: Edition) -> None:
        self.game: FullGame | Table
        if start["mode"] == "table" and start.get("players", 2) in PLAYERS:
            self.game = Table(
                edition, drop_only=start.get("drop_only") is True, players=start.get("players", 0)
            )
        elif start["mode"] == "full" and start["players"] in PLAYERS:
            self.game = FullGame(edition, start["players"])
        else:
            raise AkakabutoError('a game is in mode "table", or "full" with 2 to 4 players')
        self.due = deque(self.game.take_events())  # what the rules say must come next

    def check(self, event: JsonObject) -> Event:
        """Return the event as the rules have it, if it agrees with them."""
        kind = event["event"]
        if not self.due:
            for action in self._actions(event):
                self._apply(action, kind)
        if not self.due:
            raise BrokenRuleError(
                self.game.step, f"{_json(kind)} cannot come here, or is incomplete"
            )
        due = plain(typed := self.due.popleft())
        if kind != due["event"]:
            raise BrokenRuleError(due["event"], f"{_json(due['event'])} is due, not {_json(kind)}")
        for field, value in due.items():
            if event[field] != value or type(event[field]) is not type(value):
                finding = f"{field} is {_json(event[field])}, but must be {_json(value)}"
                raise BrokenRuleError("turn" if field == "player" else kind, finding)
        return typed

    def _apply(self, action: Action, kind: str) -> None:
        step = self.game.step
        try:
            self.due += self.game.apply(action)
        except IllegalActionError:
            if action.step != step:
                raise BrokenRuleError(step, f"{_json(kind)} cannot come here") from None
            rule = "drop" if step == "turn" else step
            raise BrokenRuleError(rule, f"{_json(action.value)} is not possible here") from None

    def _actions(self, event: JsonObject) -> Iterator[Action]:
        """Yield the choices and chance outcomes that an event implies."""
        steps = self._full(event) if isinstance(self.game, FullGame) else self._table(event)
        return (Action(*step) for step in steps)

    def _table(self, event: JsonObject) -> Iterator[tuple[str, Any]]:
        assert isinstance(self.game, Table)
        match event["event"]:
            case "start":
                if self.game.players:
                    yield "first", event["first"]
                if not self.game.drop_only:
                    yield from (("hide", cell) for cell in event["hits"])
            case "turn":
                seat = event["player"]
                gift = GiveTurn("onward" if event.get("onward") else "give", seat)
                yield "turn", gift if "resting" in event else seat
            case "allies_left" if self.game.drop_only:
                yield "turn", NO_ALLIES
            case "end" if self.game.drop_only:
                yield self.game.step, HIT
            case "eliminated" if self.game.drop_only:
                yield "landed", MISS
            case "allies_left":
                yield "count", event["any"]
            case "spin":
                yield "turn", "spin"
                yield "spin", event["face"]
            case "drop" if self.game.drop_only:
                yield "turn", LAST_CHANCE if event.get("last_chance") else DROP
                yield "aim", event["aim"]
                yield "land", event["cell"]
            case "drop":
                claim = LAST_CHANCE if event["last_chance"] else f"power_{event['power']}"
                yield "turn", event.get("changed_from", claim)
                yield "aim", event["aim"]
                yield "land", event["cell"]
                yield "landed", claim
                yield "landed", "turn_card"
            case "attack" if event.get("again"):
                yield "attack", SameAttack("again", tuple(event["points"]))
            case "attack":
                yield "attack", tuple(event["points"])

    def _full(self, event: JsonObject) -> Iterator[tuple[str, Any]]:
        step = self.game.step
        match event["event"]:
            case "start":
                yield "first", event["first"]
                yield from (("deal", card) for hand in event["hands"] for card in hand)
                yield from (("hide", cell) for cell in event["hits"])
            case "spin":
                yield "spin", event["face"]
            case "move":
                yield "warp" if step == "warp" else "move", event["to"]
            case "nagareboshi":
                yield "nagareboshi", event["card"]
            case "swap":
                yield "swap", event["other"]
                yield "give", tuple(sorted(event["gave"]))
                yield from (("take", card) for card in event["got"])
            case "redraw" if step == "draw":
                yield from (("draw", card) for card in event["got"][:1])
            case "redraw":
                yield from (("deal", card) for card in event["hand"])
            case "round":
                if step == "challenge":
                    yield "challenge", event["opponent"]
                yield from zip(("show", "answer"), event["cards"], strict=True)
            case "ally":
                yield "leave", Ally(event["territory"], event["power"])
            case "drop":
                if step == "send":
                    allies = (Ally(ally["territory"], ally["power"]) for ally in event["allies"])
                    yield "send", tuple(sorted(allies))
                yield "aim", event["aim"]
                yield "land", event["cell"]
            case "attack":
                yield "attack", tuple(event["points"])
