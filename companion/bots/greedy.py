"""The bot that does the obvious: the nearest ally, the highest card, the strongest attack."""

from operator import neg

from companion.bots.bot import Cost, CostBot
from companion.bots.routes import goals, spins_to
from companion.rules.edition import Edition
from companion.rules.fight import attack_power
from companion.rules.pieces import CELLS, NEEDS, Allies, Cards, Cell
from companion.rules.view import View


class GreedyBot(CostBot):
    def __init__(self, edition: Edition) -> None:
        super().__init__()
        self._spins = spins_to(edition)

    def _move(self, view: View) -> Cost:
        return self._spins.to_nearest(goals(view)).__getitem__

    def _warp(self, view: View) -> Cost:
        return self._move(view)

    def _challenge(self, view: View) -> Cost:
        return lambda seat: max(view.players[seat].known, default=0)

    def _swap(self, view: View) -> Cost:
        return lambda seat: -max(view.players[seat].known, default=0)

    def _give(self, view: View) -> Cost:
        def cost(cards: Cards) -> float:
            return sum(cards) - 2.5 * len(cards)

        return cost

    def _show(self, view: View) -> Cost:
        return neg

    def _answer(self, view: View) -> Cost:
        return self._show(view)

    def _leave(self, view: View) -> Cost:
        return lambda ally: ally.power

    def _send(self, view: View) -> Cost:
        needed = max((NEEDS[cell] for cell in CELLS if cell not in view.turned), default=1)

        def cost(allies: Allies) -> tuple[int, int, int]:
            powers = [ally.power for ally in allies]
            return max(0, needed - attack_power(powers)), sum(powers), len(powers)

        return cost

    def _aim(self, view: View) -> Cost:
        power = attack_power(ally.power for ally in view.sent)

        def cost(cell: Cell) -> tuple[int, int]:
            if NEEDS[cell] <= power:
                return 0, -NEEDS[cell]
            # Nothing can be turned, so lose these allies quickly and get the last chance.
            return 1, -sum(1 for points in view.attacks_left if cell in points)

        return cost
