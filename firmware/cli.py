"""The `akakabuto` command: the device's subcommands, added to those of `companion`."""

import json
import logging
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from companion.cli import akakabuto
from companion.cli.options import (
    FILE,
    PLAYER_COUNT,
    Folder,
    edition_option,
    empty_file_warnings,
    is_stdout,
    lang_option,
    record_option,
    refuse_to_replace,
    seed_option,
    writing,
)
from companion.editions import load_edition
from companion.errors import AkakabutoError
from companion.records.write import json_lines
from companion.words.letters import missing_on_the_box
from firmware.start import garbage
from firmware.start.boot_files import boot_kind, find_boot_files
from firmware.start.config import BOOT, load_config

Command = Callable[..., None]
_STATE_FOLDER = Folder(uses=lambda name: name.startswith("akakabuto.sqlite3"))
_config_option = click.option("--config", "config_file", type=FILE, help="The pins and display.")


def _own_state_dir() -> Path:
    from platformdirs import user_state_path

    return user_state_path("akakabuto")


def _state_option(*, saves: bool) -> Callable[[Command], Command]:
    note = "the user's state directory" if saves else "nothing is saved"
    default = _own_state_dir if saves else None
    return click.option(
        "--state-dir", type=_STATE_FOLDER, default=default, help=f"Saves; by default {note}."
    )


def _boot_option(default: Path | None) -> Callable[[Command], Command]:
    note = "Where to look for akakabuto-edition.toml and akakabuto-config.toml."
    return click.option("--boot-dir", type=Folder(uses=boot_kind), default=default, help=note)


def _device_options(*, saves: bool, boot: Path | None = None) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in (
            _boot_option(boot),
            _config_option,
            lang_option,
            seed_option,
            edition_option,
        ):
            command = option(command)
        return _state_option(saves=saves)(command)

    return decorate


@akakabuto.command()
@_device_options(saves=True, boot=BOOT)
def run(**flags: Any) -> None:
    """Be the device, on a Raspberry Pi's pins and I2C bus."""
    from firmware.drivers.pins import require_a_pi

    require_a_pi()
    from firmware.start.appliance import Appliance
    from firmware.start.startup import Flags

    Appliance(Flags(**flags)).run()


@akakabuto.command()
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8765, or any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@_device_options(saves=True)
def emulate(port: int | None, no_browser: bool, **flags: Any) -> None:
    """Be the device on mock pins, in a browser."""
    from firmware.hosts.server import serve
    from firmware.start.startup import Flags

    serve(Flags(**flags), port, open_browser=not no_browser)


@akakabuto.command()
@click.option("--frames", type=Folder(), help="Write a PNG of the screen for each line here.")
@_device_options(saves=False)
def drive(frames: Path | None, **flags: Any) -> None:
    """Work the mock device from standard input: tap, hold, choose ID, down, up, wait MS."""
    from firmware.mock import drive as script
    from firmware.mock.rig import switched_on
    from firmware.start.startup import Flags

    for frame in frames.glob("[0-9]*.png") if frames else ():
        refuse_to_replace(frame, "--frames")
    with switched_on(Flags(**flags)) as rig:
        for line in script.drive(rig, sys.stdin.buffer, frames):
            click.echo(line)


@akakabuto.command()
@click.option("--players", type=PLAYER_COUNT, default=2, show_default=True)
@click.option("--table", is_flag=True, help="Play a short game in table mode instead.")
@click.option("--gif", type=FILE, help="Record the screen here.")
@record_option
@_device_options(saves=False)
def demo(players: int, table: bool, gif: Path | None, record: Path | None, **flags: Any) -> None:
    """Play a whole game by pressing the mock button, and narrate it."""
    from firmware.mock.demo import GifRecorder, play
    from firmware.mock.rig import switched_on
    from firmware.start.startup import Flags

    with ExitStack() as stack:
        frames = stack.enter_context(writing(gif, "--gif")) if gif else None
        events = stack.enter_context(writing(record, "--record")) if record else None
        # A long game is played on a slow bus, which draws fewer frames.
        rig = stack.enter_context(switched_on(Flags(**flags), 400_000 if table else 100_000))
        recorder = GifRecorder(rig) if frames else None
        narrate = partial(click.echo, err=is_stdout(gif) or is_stdout(record))
        play(rig, None if table else players, narrate)
        if events:
            events.write(json_lines(rig.device.box.sitting.record()).encode())
        if recorder and frames:
            recorder.save(frames, scale=3 if table else 2)


@akakabuto.command()
@click.option("--out", type=FILE, required=True, help="The PNG to write.")
@edition_option
def screens(out: Path, edition_file: Path | None) -> None:
    """Draw every screen in every language on one sheet."""
    from firmware.mock.sheet import contact_sheet

    edition = load_edition(edition_file)
    with writing(out, "--out") as stream:
        contact_sheet(edition).save(stream, "PNG", optimize=True)


@akakabuto.command()
@_config_option
@_boot_option(BOOT)
def selftest(config_file: Path | None, boot_dir: Path) -> None:
    """Check the screen, buzzer and button, and say which wire to look at."""
    from firmware.drivers.pins import require_a_pi
    from firmware.start.selftest import FAIL, check_box

    if not config_file:
        config_file = find_boot_files(boot_dir, lambda error, _: click.echo(error)).get("config")
    config = load_config(config_file)
    require_a_pi()
    logging.disable()  # Each fault is a finding here.
    failed = []
    for finding in check_box(config):
        click.echo(f"{finding.verdict:<6}{finding.part:<13}{finding.detail}")
        if finding.verdict == FAIL:
            failed.append(finding.part)
    if failed:
        raise AkakabutoError(f"the selftest failed: {', '.join(failed)}")


@akakabuto.command()
@_state_option(saves=True)
def export(state_dir: Path) -> None:
    """Print the saved games as records, oldest first."""
    from firmware.box import as_record
    from firmware.saves.copy import saved_games

    for game in saved_games(state_dir):
        sys.stdout.write(as_record(game))


@akakabuto.group()
def config() -> None:
    """Describe how your box is wired."""


@config.command()
@click.argument("file", type=FILE)
def check(file: Path) -> None:
    """Report every fault in a config, or print it complete."""
    good = load_config(file, on_slip=lambda slip: click.echo(f"Taken: {slip}", err=True))
    click.echo(json.dumps(good.described()))
    unreadable = [
        f'players.names: the screen lacks letters of {name}, and says "Player" and a number'
        for name in good.names
        if any(map(str.isalnum, missing_on_the_box(name)))
    ]
    for warning in (*empty_file_warnings(file), *unreadable):
        click.echo(f"Warning: {warning}", err=True)


def main() -> None:
    """Run the command. A user's mistake gives one plain message, and never a traceback."""
    garbage.for_starting()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # A closed stream is reopened on the null device. This order gives each its usual
        # descriptor.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    logging.basicConfig(format="%(message)s")
    logging.getLogger("firmware").setLevel(logging.INFO)
    # A pipe on Windows has an old code page, in which records and Finnish would be spoilt.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]
    try:
        status = akakabuto(standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        status = 2
    except click.ClickException as error:
        click.echo(f"akakabuto: {error.format_message()}", err=True)
        status = 2
    except AkakabutoError as error:
        click.echo("\n".join(f"akakabuto: {line}" for line in str(error).split("\n")), err=True)
        status = 1
    except (click.Abort, KeyboardInterrupt):
        click.echo("akakabuto: stopped", err=True)
        status = 130
    except OSError as error:
        # Otherwise Python would try the output again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            click.echo(f"akakabuto: {error}", err=True)
        status = 1
    sys.exit(status)
