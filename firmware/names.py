"""What the players are called. Names are a setting, so no game or record holds them."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from companion.rules.pieces import PLAYERS
from companion.sitting.setup import PERSON
from companion.words import OrElse, Words, say
from companion.words.names import seat_name

LONGEST_NAME = 40  # characters


def tidy(name: str) -> str:
    return " ".join(name.split())


class Names(NamedTuple):
    listed: tuple[str, ...]  # in the config
    by_seat: tuple[str, ...]  # one for each seat there can be; empty for one with no name

    @classmethod
    def of(cls, listed: Sequence[str], setting: Any, sitters: Sequence[str]) -> "Names":
        """Return the names chosen on the device, or the config's if its list has changed since.

        The config's go to the people in turn, past any bots among the `sitters`. So do those of a
        setting that is not `by_seat`, as version 1.4 stored it.
        """
        is_in_force = setting and setting["over"] == list(listed)
        names = iter(setting["chosen"] if is_in_force else listed)
        skips_bots = not (is_in_force and setting.get("by_seat"))
        all_sitters = (*(sitters if skips_bots else ()), *[PERSON] * PLAYERS[-1])[: PLAYERS[-1]]
        return cls(
            tuple(listed), tuple(next(names, "") if it == PERSON else "" for it in all_sitters)
        )

    @property
    def setting(self) -> dict[str, Any]:
        return {"chosen": list(self.by_seat), "over": list(self.listed), "by_seat": True}

    def giving(self, seat: int, name: str) -> "Names":
        """Give a seat one of the listed names. Whoever had it gets that seat's old one."""
        old = self.by_seat[seat]
        others = (old if name and each == name else each for each in self.by_seat)
        return self._replace(by_seat=tuple(others)).typing({seat: name})

    def typing(self, typed: Mapping[int, str]) -> "Names":
        """Give some seats the names that were typed for them."""
        names = (tidy(typed.get(seat, it))[:LONGEST_NAME] for seat, it in enumerate(self.by_seat))
        return self._replace(by_seat=tuple(names))

    def of_seat(self, seat: int) -> Words:
        """Return the name that a seat has been given, if any."""
        return self.by_seat[seat] and OrElse(self.by_seat[seat], "")

    def in_a_game(self, sitters: Sequence[str], language: str) -> tuple[Words, ...]:
        """Return what each player is called. Those who would be called alike get a number."""
        usual = [seat_name(seat, bot=sitter != PERSON) for seat, sitter in enumerate(sitters)]
        own = [self.by_seat[seat] if it == PERSON else "" for seat, it in enumerate(sitters)]
        if not any(own):
            return tuple(usual)
        taken = [name or say(instead, language) for name, instead in zip(own, usual, strict=True)]
        for seat in [seat for seat, name in enumerate(own) if name and taken.count(name) > 1]:
            numbered = (f"{own[seat]} {number}" for number in count(seat + 1))
            own[seat] = next(name for name in numbered if name not in taken)
            taken.append(own[seat])
        return tuple(OrElse(name, it) if name else it for name, it in zip(own, usual, strict=True))
