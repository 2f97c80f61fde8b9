"""How the game stands, for the page: only what has been told, and only what everyone may see."""

from companion.picture.walks import walk
from companion.rules.allies import is_rallying
from companion.rules.events import NOBODY
from companion.rules.pieces import PASS, Allies
from companion.sitting.full import FullSitting
from companion.words import Words, _, say
from companion.words.names import ally_name, edition_name, in_a_row, riki_name
from companion.words.narration import RALLY
from firmware.box import Box
from firmware.page import pictures
from firmware.page.message import DogData, PlayerData, RikiData, StandingData
from firmware.screens.full import FullScreens
from firmware.screens.home import Home
from firmware.screens.status import whereabouts


def standing(home: Home) -> StandingData:
    box, screens = home.box, home.game()
    if isinstance(screens, FullScreens):
        assert isinstance(box.sitting, FullSitting)
        return _of_a_full_game(box, box.sitting, screens)
    assert not isinstance(box.sitting, FullSitting)
    view = box.sitting.view(None)
    seat = None if view.seat == NOBODY or view.hits else view.seat
    title = edition_name(view.edition)
    if seat is not None:
        title = _("{player}'s turn", player=box.name(seat))
    return StandingData(
        title=say(title, box.language),
        seat=seat,
        riki=None,
        players=[],
        allies_needed=0,
        hand=[],
        tokens={},
        rally="",
    )


def _of_a_full_game(box: Box, sitting: FullSitting, screens: FullScreens) -> StandingData:
    language, edition, is_open = box.language, sitting.setup.edition, sitting.setup.open_hands
    events = screens.events_told()
    view = sitting.view_so_far(events, sitting.people[0] if len(sitting.people) == 1 else None)

    def dogs(allies: Allies) -> list[DogData]:
        return [pictures.dog(edition, ally, language) for ally in allies]

    roads = [[player.square] for player in view.players]
    for seat, start, end, distance in reversed(sitting.moves_so_far(events)):
        roads[seat][:1] = [start, *walk(edition, start, end, distance)]
    players = []
    for seat, player in enumerate(view.players):
        hand = player.known if is_open else ()
        place = whereabouts(edition, player)
        facts: list[Words] = [place, *(ally_name(edition, ally) for ally in player.allies)]
        facts += [_("Hand {cards}", cards=in_a_row(hand))] if hand else []
        players.append(
            PlayerData(
                name=say(box.name(seat), language),
                label=", ".join(say(each, language) for each in (box.name(seat), *facts)),
                road=roads[seat],
                allies=dogs(player.allies),
                hand=list(hand),
                state=say(place, language) if player.fighting or player.out else "",
                is_out=player.out,
            )
        )
    riki = say(riki_name(view.riki, edition.danger), language)
    return StandingData(
        title="",
        seat=None if view.hits else view.player,
        riki=RikiData(level=view.riki, danger=edition.danger, label=riki),
        players=players,
        allies_needed=edition.allies_needed,
        hand=list(view.hand or (view.players[view.player].known if is_open else ())),
        tokens={key: dogs(left) for key, left in {**view.tokens, PASS: view.in_pass}.items()},
        rally=say(RALLY, language) if is_rallying(view.edition, view.players) else "",
    )
