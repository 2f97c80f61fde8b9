"""The strong bot. It plans its whole tour, counts shown cards, watches Riki and knows the odds."""

from dataclasses import replace
from functools import lru_cache

from companion.bots.bot import Cost
from companion.bots.greedy import GreedyBot
from companion.bots.hands import card_values, chance_against, mean_card
from companion.bots.odds import Odds, Plan
from companion.bots.routes import goals
from companion.bots.sums import plain_sum
from companion.rules.allies import needed_to_fight, to_take
from companion.rules.edition import Edition
from companion.rules.pieces import FULL_PACK, PASS, STAR, Allies, Ally, Cards, Cell, without_all
from companion.rules.spirit import card_to_show
from companion.rules.view import View

_ALLY = 3.0  # about how many spins it takes to make good a lost ally


@lru_cache(maxsize=4)
def _odds(edition: Edition) -> Odds:
    # A later win counts for less, since other players may find the Hit first.
    return Odds(edition, patience=0.93)


def _powers(allies: Allies) -> tuple[int, ...]:
    return tuple(sorted(ally.power for ally in allies))


class ExpertBot(GreedyBot):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        self._odds = _odds(replace(edition, scatter="anywhere"))
        # With a near scatter there are eight times as many grids to search. So the expert uses it
        # only for the drop at hand, and values later drops as if Gin strayed anywhere.
        self._near = (
            _odds(edition) if edition.scatter == "near" and 0 < edition.accuracy < 1 else None
        )
        self._tour = lru_cache(maxsize=8192)(self._shortest_tour)

    def _shortest_tour(self, square: str, places: tuple[str, ...], needed: int) -> float:
        """Return how many spins it takes to visit `needed` of `places`, and then reach the Pass."""
        if needed <= 0 or not places:
            return self._spins[PASS][square] + _ALLY * max(needed, 0)
        return min(
            self._spins[place][square]
            + self._tour(place, without_all(places, (place,)), needed - 1)
            for place in places
        )

    def _move(self, view: View) -> Cost:
        edition = view.edition
        me = view.players[view.player]
        needed = max(0, needed_to_fight(edition, view.players) - len(me.allies))
        wanted = sorted(set(goals(view)) - {PASS}, key=lambda at: (self._spins[at][me.square], at))
        places = tuple(sorted(wanted[:FULL_PACK]))
        waiting = to_take(edition, me.allies, view.in_pass, view.tokens)
        then = tuple(at for at in places if all(ally.territory != at for ally in waiting))
        via_pass = self._tour(PASS, then, needed - len(waiting))
        # A poor hand loses challenges, and only a Nagareboshi card can mend it.
        weakness = max(-1.0, 12 - sum(view.hand[-3:])) if view.hand and needed else 0.0

        def cost(square: str) -> float:
            spins = self._tour(square, places, needed)
            if waiting:
                spins = min(spins, self._spins[PASS][square] + via_pass)
            mark = edition.squares.get(square) if view.step == "move" else None
            if mark == STAR:
                return spins - 0.4 * weakness + 0.2 * self._wound(view, 1)
            if mark and view.hand and card_to_show(view.hand, mark) is None:
                return spins + self._wound(view, 1)
            if square in places:
                return spins + 0.3 * self._wound(view, 2) - 0.3
            return spins

        return cost

    def _wound(self, view: View, steps: int) -> float:
        """Return what raising Riki costs the player, in spins."""
        danger = view.edition.danger
        owes = view.riki < danger <= view.riki + steps or (view.riki == danger and steps == 2)
        return _ALLY if owes and view.players[view.player].allies else 0.0

    def _challenge(self, view: View) -> Cost:
        if not view.hand:
            return lambda seat: mean_card(view, seat)
        return lambda seat: -chance_against(view, seat)

    def _swap(self, view: View) -> Cost:
        return lambda seat: -mean_card(view, seat)

    def _give(self, view: View) -> Cost:
        assert view.swapping_with is not None
        mean = mean_card(view, view.swapping_with)

        def cost(cards: Cards) -> float:
            return plain_sum(card - mean for card in cards)

        return cost

    def _show(self, view: View) -> Cost:
        values = card_values(view)
        return lambda card: (-round(values[card], 9), card)

    def _leave(self, view: View) -> Cost:
        square = view.players[view.player].square

        def cost(ally: Ally) -> float:
            return self._spins[ally.territory][square] + ally.power / 4

        return cost

    def _plans(self, view: View) -> list[Plan]:
        pack = _powers(view.players[view.player].allies)
        if self._near:
            return self._near.plans(pack, view.turned, self._odds)
        return self._odds.plans(pack, view.turned)

    def _send(self, view: View) -> Cost:
        plans = self._plans(view)
        order = list(dict.fromkeys(plan.send for plan in plans))
        return lambda allies: order.index(_powers(allies))

    def _aim(self, view: View) -> Cost:
        plans = self._plans(view)
        order: list[Cell | None] = [plan.aim for plan in plans if plan.send == _powers(view.sent)]
        return order.index
