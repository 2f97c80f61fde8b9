"""A full game on the device: who must be asked, what is played for them, and what undo may do."""

from functools import cached_property
from typing import TYPE_CHECKING

from companion.bots import make_bot
from companion.bots.bot import Bot
from companion.rules.chance import stream
from companion.rules.game import Game
from companion.rules.machine import CHANCE, Action
from companion.rules.pieces import MAX_POWER, Allies
from firmware.saves.play import PERSON, Play, Step

if TYPE_CHECKING:
    from companion.bots.expert import ExpertBot

# Once one of these has been seen, choosing differently before it would be cheating.
_REVEALING = frozenset(("spin", "nagareboshi", "deal", "take", "answer", "land", "attack"))
SECRET_STEPS = frozenset(("show", "answer", "give"))


class FullPlay(Play[Game]):
    """Steps past `position` were seen and then undone. Going on plays them again as they were."""

    def _new_machine(self) -> Game:
        return Game(self.setup.edition, len(self.setup.seats))

    @cached_property
    def people(self) -> list[int]:
        return [seat for seat, sitter in enumerate(self.setup.seats) if sitter == PERSON]

    @cached_property
    def _bots(self) -> dict[str, Bot]:
        names = set(self.setup.seats) - {PERSON}
        return {name: make_bot(name, self.setup.edition) for name in names}

    @cached_property
    def adviser(self) -> "ExpertBot":
        from companion.bots.expert import ExpertBot

        return ExpertBot(self.setup.edition)

    @property
    def asked(self) -> int | None:
        """The person whose press the game waits for, if any."""
        game = self.machine
        seat = game.player.seat if game.step == "spin" else game.actor
        if seat not in self.people:
            return None
        if game.step in ("spin", "aim") or len(self._worth_offering()) > 1:
            return seat
        # Not asking would tell the other person that these cards are all alike.
        duel = game.challenge
        if duel and len(duel.mine) > 1 and {game.player.seat, duel.opponent} <= {*self.people}:
            return seat
        return None

    def _worth_offering(self) -> list[Action]:
        actions = self.machine.legal_actions()
        if self.machine.step != "send":
            return actions
        # Allies of equal power are alike now, and one more than power 3 needs is only one more
        # at risk; sending everyone stays, as the way to the last chance.
        everyone: Allies = actions[-1].value
        by_powers: dict[tuple[int, ...], Action] = {}
        for action in actions:
            powers = sorted(ally.power for ally in action.value)
            if sum(powers[1:]) < MAX_POWER or action.value == everyone:
                by_powers.setdefault(tuple(powers), action)
        return [*by_powers.values()]

    def offers(self) -> list[Action]:
        """The choices of the person who is asked, likeliest first."""
        game = self.machine
        # Everyone sees an open menu, so its order must not give the hand away.
        private = game.step in SECRET_STEPS or len(self.people) == 1
        view = game.view(game.actor if private else None)
        actions = self._worth_offering()
        return self.adviser.rank(view, actions) if len(actions) > 1 else actions

    @property
    def replaying(self) -> bool:
        return self.position < len(self.steps)

    def go_on(self, choice: Action | None = None) -> None:
        """Take the next step: with a person's choice, their spin, or whatever comes by itself."""
        if self.replaying:
            self._redo(self.steps[self.position])
            self.position, self.page = self.position + 1, 0
        else:
            self._step(choice or self._unasked())

    def _automatic(self) -> Action | None:
        game = self.machine
        kinds = [event["event"] for event in self.told]
        chose_a_star = kinds == ["move"] and game.step == "nagareboshi"  # the move can be undone
        if game.over or "turn" in kinds or "drop" in kinds or chose_a_star:
            return None
        return self._unasked() if self.asked is None else None

    def _unasked(self) -> Action:
        game = self.machine
        if game.actor == CHANCE:
            return self._chance.draw(game)
        actions = game.legal_actions()
        if game.actor in self.people or len(actions) == 1:
            return actions[0]
        luck = stream(
            self.setup.seed, f"bot {self.position} {sum(game.tally.values())} {game.step}"
        )
        return self._bots[self.setup.seats[game.actor]].choose(game.view(game.actor), actions, luck)

    def _may_forget(self, step: Step) -> bool:
        return not any(action.step in _REVEALING for action in step)
