"""The order of a person's menu: the expert's, unless its tables would keep the table waiting."""

from companion.bots.bot import Cost
from companion.bots.expert import ExpertBot
from companion.bots.routes import goals
from companion.rules.view import View

_SMALL_BOARD = 5000
_FEW_GRIDS = 64


class Adviser(ExpertBot):
    def _move(self, view: View) -> Cost:
        edition = view.edition
        board = view.edition.board
        if len(board.neighbours) * len(edition.tokens) * len(set(edition.faces)) <= _SMALL_BOARD:
            return super()._move(view)
        return board.steps_from(*goals(view)).__getitem__

    def _show(self, view: View) -> Cost:
        """Where the next point lost would end it, no card is worth saving for later."""
        assert view.challenge
        cost = super()._show(view)
        points_lost = view.challenge.score[view.challenge.seats[0] == view.seat]
        return (lambda card: (cost(card)[0], -card)) if points_lost else cost

    def _leave(self, view: View) -> Cost:
        return super(ExpertBot, self)._leave(view)

    def _send(self, view: View) -> Cost:
        quick = self._odds.grids <= _FEW_GRIDS
        return super()._send(view) if quick else super(ExpertBot, self)._send(view)
