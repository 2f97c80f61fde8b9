"""A table of what users see of each fact and each stage of the fight. `make story` redraws it.

It is written as text, so that a change shows in review, and as PNGs in dist/, to be looked at.
"""

import json
from contextlib import closing
from dataclasses import replace
from itertools import count, zip_longest

from PIL import Image, ImageDraw

from companion import load_edition
from companion.rules import events as e
from companion.rules.cards import Card
from companion.rules.pieces import CELLS, Cell, Outcome
from companion.rules.steps import Step
from companion.sitting.passage import Beat, Moment, Passage, PawnMove
from companion.sitting.setup import Mode, Setup
from companion.sitting.topics import Tip, Topic
from companion.words import languages
from companion.words.facts import Aside, Remark
from firmware.box import Box, OwnEdition
from firmware.drawing.frame import Frame, draw
from firmware.drawing.screenfuls import screenfuls
from firmware.mock.demo import as_image, glowing
from firmware.page.rendering import Renderer
from firmware.saves.store import SqliteStore
from firmware.screens import fight
from firmware.screens.home import Home
from firmware.screens.scenes import (
    About,
    Bear,
    Choice,
    Ending,
    Fighter,
    Hand,
    Round,
    Row,
    Spin,
    Told,
)
from firmware.screens.screen import Screen
from firmware.screens.surroundings import Hardware
from firmware.screens.tips import tip_notice
from tests.support.device import FIXTURES, ROOT
from tests.support.games import game_with

FILE = FIXTURES / "story-table.txt"
GINGA = load_edition("ginga")
OWN_CARDS = {
    "nap": Card(name="Nap", lose_turn=True),
    "tale": Card(name="A tale", text="Tell the others of the bravest thing that you ever did."),
}
EDITION = replace(GINGA, cards={**GINGA.cards, **OWN_CARDS})
SEATS = ("person", "greedy", "person", "greedy")
KAI, IGA = EDITION.tokens["kai"][0], EDITION.tokens["iga"][0]
HANDS = ((1, 2, 3, 4, 5), (), (), ())


def table(riki=4, **players):
    """Returns a view. `p2={"square": "kai"}` changes the player in seat 2."""
    view = game_with(players=4).view(None)
    squares = ("hora", "biwa", "pass", "biwa")
    seated = (
        player._replace(square=square)._replace(**players.get(f"p{seat}", {}))
        for seat, (player, square) in enumerate(zip(view.players, squares, strict=True))
    )
    return view._replace(edition=EDITION, tokens=EDITION.tokens, players=tuple(seated), riki=riki)


def told(seat, fact, kind="told", moves=(), was=4, **after):
    beat = Beat(fact, table(was), Moment(seat, table(**after), HANDS, moves))
    return lambda names: Told(Passage(kind, (beat,), 0, 1), names)


def aside(seat, remark, kind="told", other=0, **after):
    return told(seat, Aside(remark, seat, other), kind, **after)


def ally(seat, token, change, kind="told", **after):
    moved = e.AllyMoved(seat, token.territory, token.power, change, token.name)
    return told(seat, moved, kind, **after)


def move(seat, start, end, distance, **player):
    moves = (PawnMove(seat, start, end, distance),)
    return told(seat, e.Moved(seat, end), moves=moves, **{f"p{seat}": {"square": end, **player}})


def choice(step, seat, rows, selected, distance=0, **after):
    moment = Moment(seat, table(**after), HANDS, ())
    return lambda names: Choice(
        step, names[seat], names[seat], moment, "", distance, rows, selected
    )


def fighter(names, seat, claim="power_2", first=None):
    return Fighter(seat, "" if seat is None else names[seat], claim, first or claim)


def bear(stage, seat, claim="power_2", first=None, turned=(Cell.GROIN,), **more):
    return lambda names: Bear(stage, turned, fighter(names, seat, claim, first), **more)


def outcome(seat, result, cell, drawer=None, first=None):
    drop = e.Dropped(seat, None, 2, cell, cell, result)
    turned = (Cell.GROIN, cell) if result in (Outcome.HIT, Outcome.MISS) else (Cell.GROIN,)

    def scene(names):
        shown = fight.outcome(drop, turned, fighter(names, seat, first=first))
        return shown._replace(drawer=names[drawer] if isinstance(drawer, int) else drawer)

    return scene


def verdict(seat, cell, points):
    attack = e.Attacked(seat, points, cell in points)
    return lambda names: fight.verdict(attack, cell, (cell,), fighter(names, seat)).scene


def a_round(seats, cards, won, score, next_look=None):
    return lambda names: Round(
        (names[seats[0]], names[seats[1]]), cards, won, score, seats, next_look
    )


def tip(topic, seat=None, open_hands=False):
    setup = Setup(Mode.FULL, 1, EDITION, SEATS, open_hands=open_hands)
    return lambda names: tip_notice(Tip(topic, seat), setup, names.__getitem__)


def to(square, detail=""):
    return Row(square, about=About(detail, square))


BOTH = {"allies": (IGA, KAI)}
CASES = {
    "the deal": told(2, e.Started("full", 4, 2), "dealt"),
    "a person's turn begins": aside(0, Remark.SPINS_NEXT, "turn", p0=BOTH),
    "a bot's turn begins": aside(3, Remark.PLAYS_NEXT, "turn"),
    "a bot spins 8": told(1, e.Spun(1, 8)),
    "a bot spins the star": told(3, e.Spun(3, "star")),
    "a move of three": move(2, "pass", "tsuki", 3, **BOTH),
    "a move into a territory": move(1, "pass", "kai", 5),
    "a leap to the Pass": move(3, "kai", "pass", 0),
    "no move": aside(0, Remark.CANNOT_MOVE),
    "there already": aside(2, Remark.IS_THERE_ALREADY),
    "a square is beaten": told(0, e.FacedSquare(0, 3, 4)),
    "a square is not beaten": told(1, e.FacedSquare(1, 4, None)),
    "a card is to be drawn": aside(2, Remark.DRAWS_NEXT),
    "a bot draws a trail": told(3, e.Drew(3, "scent"), "nagareboshi"),
    "a card that hurts Riki": told(0, e.Drew(0, "raid"), "nagareboshi"),
    "a card that costs a turn": told(1, e.Drew(1, "nap"), "nagareboshi"),
    "a card with a long text": told(2, e.Drew(2, "tale"), "nagareboshi"),
    "an open swap": told(0, e.Swapped(0, 3, (2, 2), (1, 5))),
    "a secret swap": told(1, e.Swapped(1, 2)),
    "an open new hand": told(0, e.Redrew(0, (1, 1, 3, 4, 5))),
    "a secret new hand": told(3, e.Redrew(3)),
    "a card changes": told(0, e.Redrew(0, HANDS[0], "lowest", (1,), (4,))),
    "the same card comes back": told(2, e.Redrew(2, HANDS[0], "highest", (5,), (5,))),
    "the highest card changes in secret": told(1, e.Redrew(1, changed="highest")),
    "the lowest card changes in secret": told(3, e.Redrew(3, changed="lowest")),
    "a challenge begins": aside(1, Remark.CHALLENGES, other=2),
    "a challenge is won": told(3, e.Challenged(3, 0, "kai", "won")),
    "a challenge is lost": told(0, e.Challenged(0, 1, "iga", "lost")),
    "a challenge is called off": told(2, e.Challenged(2, 3, "kai", "called_off")),
    "enough allies": aside(1, Remark.HAS_ENOUGH_ALLIES),
    "an ally from here": aside(2, Remark.HAS_ONE_FROM_HERE, p2={"square": "kai"}),
    "no ally is left": aside(3, Remark.NONE_LEFT_HERE, p3={"square": "iga"}),
    "an ally is won": ally(0, KAI, "won", "joined", p0={"allies": (KAI,)}),
    "an ally is taken from the Pass": ally(3, IGA, "taken", "joined", p3=BOTH),
    "an ally is sent to Riki": ally(1, KAI, "sent"),
    "an ally is lost": ally(2, IGA, "removed"),
    "Riki is hurt": told(0, e.RikiMoved(0, 6), riki=6),
    "Riki is in Danger": told(1, e.RikiMoved(1, 18), was=17, riki=18),
    "Riki gets better": told(2, e.RikiMoved(2, 9, True), was=12, riki=9),
    "Riki recovers": told(3, e.RikiMoved(3, 0), riki=0),
    "Riki is well already": aside(0, Remark.RIKI_IS_WELL, riki=0),
    "Riki is in Danger already": aside(1, Remark.RIKI_IS_IN_DANGER, riki=18),
    "Danger costs an ally": aside(2, Remark.DANGER_COSTS, riki=18),
    "a player will fight": aside(3, Remark.FIGHTS, "fights"),
    "the rally": told(0, e.Rallied(0), "rally"),
    "a lost turn": told(1, e.Skipped(1), "lost_turn"),
    "no allies are left": aside(2, Remark.HAS_NO_ALLIES, "no_allies"),
    "sitting out": aside(3, Remark.SITS_OUT, "lost_turn"),
    "the last chance": aside(0, Remark.HAS_LAST_CHANCE, "last_chance"),
    "out": told(1, e.Eliminated(1), "out"),
    "out, but challenged": aside(2, Remark.STILL_ANSWERS, "still_answers"),
    "out, but swapped with": aside(0, Remark.STILL_SWAPS, "still_answers"),
    "a round is won": a_round((0, 1), (4, 2), (True, False), (1, 0)),
    "a round is lost, and one may look": a_round((1, 2), (3, 5), (False, True), (1, 1), 1),
    "a round is tied": a_round((3, 0), (2, 2), (False, False), (0, 1)),
    "a hand": lambda names: Hand(names[2], HANDS[0], 2, "", (1, 3), "2 4", 1),
    "a spin of 4": lambda names: Spin(EDITION.faces, 4, who=names[2], seat=2),
    "a spin of 18": lambda names: Spin((18, 1), 18, (1, "star"), names[0], (Cell.HEAD,), 0),
    "a spin of 20 by anyone": lambda _names: Spin((20,), 20, (3,)),
    "choosing a square": choice(Step.MOVE, 0, (to("gake"), to("pass")), 0, 1, p0=BOTH),
    "choosing a territory in vain": choice(
        Step.MOVE, 2, (to("kai", "-"), to("tsuki")), 0, 3, p2=BOTH
    ),
    "choosing allies": choice(
        Step.SEND, 2, (Row("Akatora", about=About(allies=(KAI,))),), 0, p2=BOTH
    ),
    "the bear is met": bear("enters", 1),
    "aiming": bear("aim", 0, cursor=Cell.BELLY),
    "aiming at the head": bear("aim", None, "power_3", cursor=Cell.HEAD),
    "an undone drop": bear("stands", 2, "power_3", "power_1", aim=Cell.HEAD, gin=Cell.HEAD),
    "Gin lands": bear("landed", 3, aim=Cell.BELLY, gin=Cell.BELLY),
    "Gin strays": bear("landed", 0, aim=Cell.LEFT_LEG, gin=Cell.RIGHT_ARM),
    "Gin lands among real cards": bear("landed", 2, "", turned=(), gin=Cell.HEAD),
    "a Hit": outcome(0, Outcome.HIT, Cell.BELLY),
    "a Miss": outcome(1, Outcome.MISS, Cell.LEFT_FLANK, drawer=0),
    "a Miss by anyone": outcome(None, Outcome.MISS, Cell.BELLY, drawer=""),
    "too high": outcome(2, Outcome.TOO_HIGH, Cell.HEAD, drawer=1),
    "struck, with a changed power": outcome(3, Outcome.STRUCK, Cell.GROIN, 2, first="power_1"),
    "the allies are safe": verdict(0, Cell.BELLY, (Cell.HEAD, Cell.LEFT_LEG)),
    "the allies are lost": verdict(3, Cell.BELLY, (Cell.BELLY, Cell.GROIN)),
    "the last chance fails": bear("out", 2, "", gin=Cell.HEAD, outcome=Outcome.MISS),
    "a reminder": bear("reminder", None, ""),
    "the grid": bear("grid", None, "", turned=CELLS, hits=(Cell.RIGHT_LEG,)),
    "a person wins": lambda names: Ending(fighter(names, 2), (Cell.HEAD,), is_cheered=True),
    "a bot wins": lambda names: Ending(fighter(names, 1), (Cell.HEAD,)),
    "the bear wins": lambda _names: Ending(None, (Cell.HEAD,)),
    **{f"the tip of the {it}": tip(it, 2 if it is Topic.PACK else None) for it in Topic},
    "the tip of the challenge, with open hands": tip(Topic.CHALLENGE, open_hands=True),
}


def in_braille(bitmap):
    """Returns the rows above the bottom line, with 2 × 4 pixels to a letter."""
    dots = as_image(bitmap).load()
    bits = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))

    def letter(x, y):
        return chr(0x2800 + sum(bool(dots[x + a, y + d]) << n for n, (a, d) in enumerate(bits)))

    return ["".join(letter(x, y) for x in range(0, 128, 2)) for y in range(0, 56, 4)]


def _page_data(scene):
    """Returns the page's data without its words, and with one letter or word for each cell."""
    data = {key: it for key, it in scene.items() if key not in ("title", "lines")}
    if "cells" in data:
        data["cells"] = " ".join(it["face"] or "-x"[not it["is_in_reach"]] for it in data["cells"])
    data = {key: it for key, it in data.items() if it or (key == "seat" and it == 0)}
    return json.dumps(data, ensure_ascii=False)


def rows():
    """Yields each case's name, its text, and its frames."""
    with closing(SqliteStore(None)) as store:
        box = Box(store, lambda: OwnEdition(EDITION), count(1), names=("Aino",))
        box.open()
        box.new_game(SEATS)
        home = Home(box, Hardware())
        for name, make in CASES.items():
            lines, canvases = [], []
            for box.language in languages():
                scene = make(box.seated_names)
                canvases.append(
                    [
                        draw(Frame(it, None, None, box.language))
                        for it in screenfuls(scene, box.language)
                    ]
                )
                page = Renderer(home).screen(Screen("", scene), 0)
                assert not [it.misfits for it in canvases[-1] if it.misfits], name
                lines.append(f"box {box.language}:  {' | '.join(canvases[-1][0].said)}")
                lines.append(f"page {box.language}: {page['said']}")
                if box.language == "en":
                    lines.append(f"page data: {_page_data(page['scene'])}")
            for screenful in zip_longest(*canvases):
                pictures = [in_braille(it.pixels) if it else [""] * 14 for it in screenful]
                lines += map(" | ".join, zip(*pictures, strict=True))
            yield name, "\n".join(lines), canvases


def read_table():
    chunks = FILE.read_text("utf-8").split("\n## ")[1:]
    return {name: text.rstrip("\n") for name, _, text in (it.partition("\n") for it in chunks)}


def write_table():
    all_rows = list(rows())
    text = "".join(f"\n## {name}\n{text}\n" for name, text, _canvases in all_rows)
    FILE.write_text(
        f"`make story` writes this. Read each row that changes.\n{text}", "utf-8", newline="\n"
    )
    for at, language in enumerate(languages()):
        tiles = [(name, it) for name, _text, canvases in all_rows for it in canvases[at]]
        sheet = Image.new("RGB", (6 * 278, -(-len(tiles) // 6) * 140), "white")
        for index, (name, canvas) in enumerate(tiles):
            x, y = index % 6 * 278, index // 6 * 140
            ImageDraw.Draw(sheet).text((x, y), name, "black")
            sheet.paste(glowing(as_image(canvas.pixels).crop((0, 0, 128, 55)), 2), (x, y + 12))
        (ROOT / "dist").mkdir(exist_ok=True)
        sheet.save(ROOT / f"dist/story-{language}.png")


if __name__ == "__main__":
    write_table()
