"""How the game stands, for the page: only what has been told, and only what everyone may see."""

from companion.editions.namesake import edition_name
from companion.picture.walks import walk
from companion.rules.allies import is_rallying
from companion.rules.pieces import PASS, Allies
from companion.sitting.passage import Moment
from companion.words import Words, _, say
from companion.words.names import ally_name, in_a_row, riki_name
from companion.words.narration import RALLY
from firmware.box import Box
from firmware.page import pictures
from firmware.page.message import DogData, PlayerData, RikiData, StandingData
from firmware.page.sentences import standing_of
from firmware.screens.home import Home
from firmware.screens.scenes import Scene, Told
from firmware.screens.table import TableScreens


def standing(home: Home, seat: int | None, scene: Scene | None = None) -> StandingData:
    """Return how the game stands. Table mode names only the `seat` that the screen is about."""
    box, screens = home.box, home.game()
    if not isinstance(screens, TableScreens):
        moment = scene.passage.moment if isinstance(scene, Told) else screens.moment()
        return _of_a_full_game(box, moment)
    if seat not in range(box.sitting.setup.players):  # A seat of a game to come has no player yet.
        seat = None
    title = edition_name(box.sitting.setup.edition) if seat is None else box.name(seat)
    return StandingData(
        title=say(title, box.language),
        seat=seat,
        riki=None,
        players=[],
        allies_needed=0,
        tokens={},
        rally="",
    )


def _of_a_full_game(box: Box, moment: Moment) -> StandingData:
    language, view, edition = box.language, moment.view, moment.view.edition

    def dogs(allies: Allies) -> list[DogData]:
        return [pictures.dog(edition, ally, language) for ally in allies]

    roads = [[player.square] for player in view.players]
    for seat, start, end, distance in reversed(moment.moves):
        roads[seat][:1] = [start, *walk(edition, start, end, distance)]
    players = []
    for player, name, hand, road in zip(
        view.players, box.seated_names, moment.hands, roads, strict=True
    ):
        facts: list[Words] = [ally_name(edition, ally) for ally in player.allies]
        facts += [_("Hand {cards}", cards=in_a_row(hand))] if hand else []
        label = say(standing_of(player, name, edition), language), say(tuple(facts), language)
        players.append(
            PlayerData(
                name=say(name, language),
                label=" ".join(label).strip(),
                road=road,
                allies=dogs(player.allies),
                hand=list(hand),
                is_fighting=player.fighting,
                is_out=player.out,
            )
        )
    riki = say(riki_name(view.riki, edition.danger), language)
    return StandingData(
        title="",
        seat=moment.seat,
        riki=RikiData(level=view.riki, danger=edition.danger, label=riki),
        players=players,
        allies_needed=edition.allies_needed,
        tokens={key: dogs(left) for key, left in {**view.tokens, PASS: view.in_pass}.items()},
        rally=say(RALLY, language) if is_rallying(edition, view.players) else "",
    )
