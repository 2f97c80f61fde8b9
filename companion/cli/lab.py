"""`simulate`, `odds` and `replay`."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from companion.bots import BOTS
from companion.cli.options import (
    EDITION,
    FILE,
    PLAYER_COUNT,
    chosen_edition,
    edition_option,
    is_stdout,
    json_option,
    lang_option,
    option_once,
    record_option,
    refuse_outputs_onto,
    seed_option,
    set_option,
    warn_of_new_cards,
    writing,
)
from companion.editions import DEFAULT, base_of
from companion.errors import AkakabutoError
from companion.lab.play import STEP_LIMIT
from companion.records.write import fresh_seed
from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, PLAYERS, Cell
from companion.words import SOURCE_LANGUAGE

if TYPE_CHECKING:
    from companion.lab.own_bot import BotFile

_MOST_EDITIONS = 12
_IN_ONE_LIST = "give it once, with commas between the values."


def _listed(flag: str, text: str, known: Any) -> list[str]:
    words = [word.strip().lower() for word in text.split(",")] if text.strip() else []
    for word in words:
        if word not in known:
            raise AkakabutoError(f"{flag}: {word!r} is not one of {', '.join(known)}")
    return words


def _seats(bots: str, players: int | None) -> "tuple[str | BotFile, ...]":
    from companion.lab.own_bot import BotFile, told_apart

    names: list[str | BotFile] = []
    for word in bots.split(","):
        file, _, name = word.strip().rpartition(":")
        if file.lower().endswith(".py"):
            refuse_outputs_onto(Path(file), "--bots")
            names.append(BotFile(file, name))
        elif ".py" in word:
            raise AkakabutoError(f"--bots: name the class too, as in {word.strip()}:MyBot")
        else:
            names += _listed("--bots", word, BOTS)
    if len(names) == 1:
        return tuple(names * (players or PLAYERS[-1]))
    if len(names) not in PLAYERS or players not in (None, len(names)):
        seats = players or "2 to 4"
        raise AkakabutoError(f"--bots: give one name, or one for each of the {seats} players")
    return told_apart(names)


def _varied_players(request: str, players: int | None) -> tuple[int, ...]:
    """Return the numbers of `--vary players=2,3,4`, or none if it varies something else."""
    key, _, listed = request.partition("=")
    if key.strip().lower() != "players":
        return ()
    if players:
        raise AkakabutoError("--vary players and --players cannot be used together")
    counts = _listed("--vary players", listed, [str(count) for count in PLAYERS])
    if len(set(counts)) < 2:
        raise AkakabutoError("--vary: give two or three numbers, such as players=2,3,4")
    return tuple(map(int, dict.fromkeys(counts)))


def _note_cards_that_bots_ignore(editions: list[Edition]) -> None:
    from companion.editions.deck import idle_cards, only_text

    for warning in dict.fromkeys(each for edition in editions for each in idle_cards(edition)):
        click.echo(f"Warning: {warning}", err=True)
    if keys := ", ".join(dict.fromkeys(key for edition in editions for key in only_text(edition))):
        click.echo(f"These cards are only text, and do nothing in these games: {keys}", err=True)


def _note_other_bases(files: list[Path | None]) -> None:
    """Warn of a compared file that names no base, and so differs in all of Ohu's keys too."""
    base = (base_of(files[0]) or "ohu") if files[0] else DEFAULT
    for file in files[1:]:
        if file and base != "ohu" and not base_of(file):
            click.echo(
                f"{file} names no base, so it is Ohu with its own keys over it. To compare just "
                f'those keys, put base = "{base}" at its top, or use --set with --compare {base}.',
                err=True,
            )


def _seconds(text: str) -> dict[str, float]:
    from companion.lab.totals import SECONDS

    table: dict[str, float] = dict(SECONDS)
    for entry in filter(None, text.split(",")):
        kind, _, number = (part.strip().lower() for part in entry.partition("="))
        if kind not in table or not number.replace(".", "", 1).isdecimal() or float(number) > 3600:
            raise AkakabutoError(
                f"--seconds: {entry!r} must be EVENT=SECONDS, with at most 3600 seconds "
                f"for one of {', '.join(table)}"
            )
        table[kind] = float(number)
    return table


@click.command()
@click.option("--games", type=click.IntRange(1, 10**9), default=1000, show_default=True)
@click.option("--players", type=PLAYER_COUNT, help="Seats.  [default: one per bot named, or 4]")
@option_once(
    "--bots",
    default="greedy",
    advice=_IN_ONE_LIST,
    help=f"One, or one per seat: {', '.join(BOTS)}, FILE.py:CLASS.",
)
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="Processes to play in.")
@click.option("--compare", type=EDITION, multiple=True, help="Another edition, on the same seeds.")
@option_once(
    "--vary",
    advice="one key can be varied in a run. Fix the other with --set.",
    metavar="KEY=A,B,C",
    help="Play each of these values of one key, or of players.",
)
@option_once(
    "--seconds", default="", advice=_IN_ONE_LIST, help="Seconds per event, such as spin=5,drop=30."
)
@click.option("--step-limit", type=click.IntRange(100), default=STEP_LIMIT, show_default=True)
@click.option("--report", type=FILE, help="Write a page of plots here.")
@record_option
@json_option
@edition_option
@set_option
@seed_option
def simulate(**flags: Any) -> None:
    """Play games between bots, and sum them up."""
    from tqdm import tqdm

    from companion.lab import summary
    from companion.lab.simulate import Batch, Experiment, run
    from companion.lab.variants import sweep

    files = [flags["edition_file"], *flags["compare"]]
    if len(files) > _MOST_EDITIONS:
        raise AkakabutoError(f"--compare: give it at most {_MOST_EDITIONS - 1} times")
    varied = None
    seats: tuple[int, ...] = ()
    editions = [chosen_edition(files[0], flags["house_rules"]), *map(chosen_edition, files[1:])]
    _note_other_bases(files)
    _note_cards_that_bots_ignore(editions)
    if flags["vary"] is not None:
        if flags["compare"]:
            raise AkakabutoError("--vary and --compare cannot be used together")
        if seats := _varied_players(flags["vary"], flags["players"]):
            varied, editions = "players", editions * len(seats)
        else:
            unvaried = editions[0]
            varied, editions = sweep(unvaried, flags["vary"], flags["house_rules"])
            warn_of_new_cards("--vary", unvaried, editions)
        files *= len(editions)
    experiment = Experiment(
        editions=tuple(editions),
        files=tuple(file and str(file) for file in files),
        house_rules=flags["house_rules"],
        varied=varied,
        players=seats,
        bots=_seats(flags["bots"], max(seats, default=flags["players"])),
        games=flags["games"],
        seed=fresh_seed() if flags["seed"] is None else flags["seed"],
        seconds=_seconds(flags["seconds"]),
        step_limit=flags["step_limit"],
        record=bool(flags["record"]),
    )
    if flags["report"]:
        try:
            from companion.lab.report import as_html
        except ImportError:
            command = f'"{sys.executable}" -m pip install matplotlib'
            raise AkakabutoError(f"--report needs matplotlib. Run: {command}") from None

    tqdm.monitor_interval = 0  # The progress bar must start no thread, since the pool may fork.
    with ExitStack() as stack:
        report, record = (
            stack.enter_context(writing(flags[name], f"--{name}")) if flags[name] else None
            for name in ("report", "record")
        )
        bar = stack.enter_context(
            tqdm(total=experiment.games, unit="game", leave=False, disable=None)
        )

        def each(batch: Batch) -> None:
            if record:
                record.write(batch.record.encode())
            bar.update(batch.games)

        totals = run(experiment, flags["jobs"], each)
        result = summary.as_json(experiment, totals)
        if report:
            report.write(as_html(result, totals).encode())
    said = json.dumps(result) if flags["as_json"] else summary.as_text(result)
    click.echo(said, err=is_stdout(flags["record"]) or is_stdout(flags["report"]))


@click.command()
@option_once(
    "--allies", advice=_IN_ONE_LIST, help="Their powers, such as 3,2,1; none for the last chance."
)
@option_once(
    "--turned",
    default="",
    advice=_IN_ONE_LIST,
    help="Cells whose Miss is face up, such as head,belly.",
)
@click.option("--turns", type=click.IntRange(1, 50), default=10, help="How far to look ahead.")
@json_option
@edition_option
@set_option
def odds(
    allies: str | None,
    turned: str,
    turns: int,
    as_json: bool,
    edition_file: Path | None,
    house_rules: tuple[str, ...],
) -> None:
    """Work out the exact chances in the fight."""
    from companion.lab import advice

    edition = chosen_edition(edition_file, house_rules)
    if allies is None:
        powers = advice.usual_pack(edition)
    elif allies.strip().lower() == "none":
        powers = []
    else:
        powers = [int(power) for power in _listed("--allies", allies, ("1", "2", "3"))]
    if len(powers) > edition.allies_needed:
        raise AkakabutoError(f"--allies: nobody holds more than {edition.allies_needed} allies")
    cells = sorted({Cell(cell) for cell in _listed("--turned", turned, CELLS)})
    if len(cells) > len(CELLS) - edition.hits:
        raise AkakabutoError(f"--turned: this grid has only {len(CELLS) - edition.hits} Misses")
    result = advice.as_json(edition, powers, cells, turns)
    click.echo(json.dumps(result) if as_json else advice.as_text(result))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
@click.option("--quiet", is_flag=True, help="Check the record without telling it.")
@lang_option
def replay(file: str, quiet: bool, lang: str | None) -> None:
    """Check a record against the rules, and tell it in words. FILE may be - for standard input."""
    from collections import deque

    from companion.forms.text import as_text
    from companion.records.replay import checked_events, told

    try:
        stream = open(0 if file == "-" else file, "rb", closefd=file != "-")  # noqa: SIM115
    except OSError as error:
        raise AkakabutoError(f"{file}: cannot be read: {error.strerror}") from None
    with as_text(stream) as record:
        lines = told(checked_events(record, file), lang or SOURCE_LANGUAGE)
        sys.stdout.writelines(f"{line}\n" for line in (deque(lines, 1) if quiet else lines))
