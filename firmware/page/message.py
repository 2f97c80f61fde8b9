"""The messages between the firmware and the page, in the player's language.

`make lint` writes these types for the scripts too, so that mypy and tsc check the same ones.
"""

from typing import Literal, TypedDict


class DogData(TypedDict):
    name: str
    power: int
    drawing: str
    coat: str | None  # All colours are as CSS has them.
    ink: str
    ground: str


class CardData(TypedDict):
    """A Nagareboshi card."""

    name: str
    drawings: list[str]


class RowData(TypedDict):
    label: str
    value: str
    detail: str
    square: str
    seat: int | None
    cards: list[int]
    dogs: list[DogData]
    power: int
    drawing: str
    grid: list[bool]  # for an attack card, whether it marks each of the nine cells


class OptionData(RowData):
    id: str
    place: Literal["scene", "bar", "dock", "main", "banner", "nowhere"]
    # This is what the browser itself does at a touch, if anything. `Errand` says more.
    errand: Literal["read_aloud", "show_box", "fetch", "download", "pick_file"] | None
    file: str
    most_bytes: int


class GestureData(TypedDict):
    label: str
    place: Literal["scene", "bar", "dock", "main", "banner", "nowhere"]
    seat: int | None  # who is to touch it


class SceneWords(TypedDict):
    title: str
    lines: list[str]  # whole sentences
    seat: int | None  # the player whom it is about
    squares: list[str]  # those that the lines speak of, for the board to point at


class WheelScene(SceneWords):
    kind: Literal["wheel"]
    face: int | Literal["star"] | None  # None before the first spin


class ListScene(SceneWords):
    """A choice among the screen's options."""

    kind: Literal["list"]
    is_question: bool
    card: CardData | None


class NoticeScene(SceneWords):
    """Words, with at most one picture. With none, the board is the picture."""

    kind: Literal["notice"]
    drawing: str
    card: CardData | None
    dog: DogData | None


class CellData(TypedDict):
    id: str
    label: str  # all that there is to know about it, for a screen reader
    needs: int
    is_in_reach: bool
    is_hit: bool
    face: str  # the word on its card, if that is turned
    can_be_touched: bool


class BearScene(SceneWords):
    kind: Literal["bear"]
    cells: list[CellData]
    motion: str
    aim: str | None
    gin: str | None
    turning: str | None
    claws: list[str]
    verdict: Literal["safe", "lost"] | None  # of the allies, once the bear has struck
    is_edited: bool  # A touch on a cell turns its claws on or off.


class HandScene(SceneWords):
    kind: Literal["hand"]
    cards: list[int]
    raised: list[int]  # places among the cards
    picks_several: bool  # Each card then has an option, which raises or lowers it.


class RoundSide(TypedDict):
    seat: int
    card: int
    won: bool
    score: int


class RoundScene(SceneWords):
    kind: Literal["round"]
    sides: list[RoundSide]


class EndingScene(SceneWords):
    kind: Literal["ending"]
    is_won: bool  # by a player, and not by the bear


class ReportSection(TypedDict):
    title: str
    lines: list[str]
    rows: list[RowData]
    seat: int | None
    is_folded: bool


class ReportScene(SceneWords):
    """Something to read, in sections."""

    kind: Literal["report"]
    sections: list[ReportSection]


SceneData = (
    WheelScene
    | ListScene
    | NoticeScene
    | BearScene
    | HandScene
    | RoundScene
    | EndingScene
    | ReportScene
)


class FieldData(TypedDict):
    label: str
    text: str
    longest: int


class ScreenData(TypedDict):
    id: str
    question: int  # A touch counts only while the device still asks the question of this number.
    scene: SceneData
    is_sheet: bool  # The game waits beside it until it is closed.
    can_close: bool  # It is a sheet, or has a Back of its own.
    behind: SceneData | None  # what then stays in sight, if that is more than the board
    tap: GestureData | None
    hold: GestureData | None
    options: list[OptionData]
    field: FieldData | None
    motion: float  # seconds
    # With this the screen passes by itself, once the page says that it has `told` it. That is so
    # long after its motion, or when its voice has finished.
    seconds_to_read: float | None
    said: str  # for a screen reader
    aloud: str  # for the whole table to hear


class GateData(TypedDict):
    number: int  # This differs for each message, so that two with the same `seconds` are both sent.
    seconds: float  # until a touch counts


class SquareData(TypedDict):
    id: str
    name: str
    x: float
    y: float
    kind: Literal["pass", "territory", "star", "number", "plain"]
    number: int
    dog: DogData | None


class BoardData(TypedDict):
    width: float
    height: float
    squares: list[SquareData]
    roads: list[tuple[str, str]]
    scenery: list[tuple[str, float, float]]


class PiecesData(TypedDict):
    faces: list[tuple[int | Literal["star"], str]]  # each with its colour
    spirit_inks: list[str]  # of the cards from 1 up
    seat_inks: list[str]
    seat_signs: list[str]  # the names of drawings


class PlayerData(TypedDict):
    name: str
    label: str  # for a screen reader
    road: list[str]  # the squares that the pawn has been on in this step, ending where it is
    allies: list[DogData]
    hand: list[int]  # empty unless everyone may see it
    is_fighting: bool
    is_out: bool


class RikiData(TypedDict):
    level: int
    danger: int
    label: str


class StandingData(TypedDict):
    """How the game stands, as far as it has been told. Table mode has no Riki and no players."""

    title: str
    seat: int | None  # whom the screen is about
    riki: RikiData | None
    players: list[PlayerData]
    allies_needed: int
    tokens: dict[str, list[DogData]]  # by square
    rally: str


class TuneNote(TypedDict):
    start: float
    end: float
    hertz: int
    result: bool


class TuneData(TypedDict):
    number: int  # This differs for each message, so that a tune that is played twice is sent twice.
    notes: list[TuneNote]


class FileData(TypedDict):
    name: str
    text: str


class News(TypedDict, total=False):
    """What has changed since the page was last sent anything."""

    language: str
    labels: dict[str, str]
    pieces: PiecesData
    board: BoardData | None
    standing: StandingData
    screen: ScreenData
    gate: GateData
    double_tap: float  # seconds after a touch in which another is taken for its second half
    hold: float  # seconds after which a press of the box's button is a hold
    warning: str
    pixels: str  # the box's, in Base64, while it is in sight
    contrast: int
    tone: int  # from the emulator's pin, in hertz
    tune: TuneData
    # Only the site has the rest.
    fault: Literal["unread", "refused", "elsewhere", "elsewhere_unsaved", "crashed"] | None
    has_saved: bool
    must_reload: bool
    file: FileData  # to download


class TouchMessage(TypedDict):
    """An answer to a screen. `value` is an option's id, a cell, or typed text.

    An `early` touch came while the gate was closed, and only makes a pause begin anew.
    """

    do: Literal["tap", "hold", "close", "choose", "type", "early", "told"]
    question: int
    value: str


class ButtonMessage(TypedDict):
    """The box's button. A `press` becomes a hold only once a `down` has followed it."""

    do: Literal["press", "down", "up"]
    seconds: float  # for which the page saw it held


class BoxMessage(TypedDict):
    do: Literal["box"]
    is_in_sight: bool


class FileMessage(TypedDict):
    """A file that was picked for the option whose id is `value`."""

    do: Literal["file"]
    question: int
    value: str
    name: str
    data: bytes


class SiteMessage(TypedDict):
    """What the site has to say beside the screens.

    It can ask for a `backup` when the game has stopped, answer a refusal to save, have storage
    checked, and tell that its tab has woken or that a new version waits.
    """

    do: Literal["backup", "play_unsaved", "check", "wake", "version_waits"]


PageMessage = TouchMessage | FileMessage | ButtonMessage | BoxMessage | SiteMessage
