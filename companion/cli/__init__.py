"""The commands that need no device.

Each imports what it uses only when it runs, so that the box starts quickly. `firmware.cli` adds the
device's commands to this group. Start with `options.py`, which has the shared flags.
"""

import click

from companion.cli.editions import edition, print_game
from companion.cli.lab import odds, replay, simulate


@click.group(
    commands=[simulate, odds, replay, edition, print_game],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="akakabuto")
def akakabuto() -> None:
    """An unofficial companion for the Ginga Nagareboshi Gin board game."""
