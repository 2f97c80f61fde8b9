"""The README's first command, with uv and the package index."""

import subprocess

import pytest
from uv import find_uv_bin

from firmware.site.tools import CACHE, PROJECT, run
from hardware.sources import copy_sources

SYSTEMS = (
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
)


@pytest.fixture(autouse=True)
def _lasting_cache(monkeypatch):
    monkeypatch.setenv("UV_CACHE_DIR", str(CACHE / "uv"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_base_install_needs_no_compiler(system):
    for python in ("3.11", "3.12", "3.13", "3.14"):
        target = ("--python-platform", system, "--python-version", python, "--only-binary", ":all:")
        needed = run(find_uv_bin(), "pip", "compile", PROJECT / "pyproject.toml", *target)
        assert "luma-oled==" in needed
        assert "gpiod==" not in needed


def test_uvx_runs_the_code_as_it_is_after_an_edit(tmp_path):
    copy_sources(project := tmp_path / "project")
    edition = project / "companion/editions/ginga.toml"
    command = (find_uv_bin(), "tool", "run", "--from", ".", "akakabuto", "drive")
    for name in ("Ginga", "Edited"):
        edition.write_text(edition.read_text().replace('name = "Ginga"', f'name = "{name}"'))
        assert name in run(*command, "--edition", "ginga", cwd=project, stdin=subprocess.DEVNULL)
