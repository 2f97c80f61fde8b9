"""The wheel holds all that the commands need, and the manual's examples run."""

import os
import re
import subprocess
import sys
import zipfile
from collections import Counter

import pytest

import companion
from firmware.site.tools import PACKAGES
from hardware.sources import copy_sources
from tests.support.device import ROOT

DOCS = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("hardware/*.md")]


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    copy_sources(source)
    files = (file for file in source.glob("*/**/*") if file.is_file())
    packaged = {file.relative_to(source).as_posix() for file in files}
    build = "from setuptools.build_meta import build_wheel; build_wheel('.')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("*.whl"))) as wheel:
        left_out = packaged - set(wheel.namelist())
        for_linters = {"firmware/biome.jsonc"}
        site_builder = {name for name in packaged if name.startswith("firmware/site/")}
        assert left_out == for_linters | site_builder
        wheel.extractall(site)
    for command in ("drive --lang fi", "print --out game.pdf", "screens --out s.png", "--version"):
        arguments = [sys.executable, "-m", "firmware", *command.split()]
        environment = os.environ | {"PYTHONPATH": str(site)}
        subprocess.run(arguments, cwd=tmp_path, env=environment, input=b"tap", check=True)


def test_the_api_page_names_the_whole_api_and_its_examples_run(capsys):
    page = (ROOT / "docs" / "api.md").read_text()
    assert [name for name in companion.__all__ if f"`{name}" not in page] == []
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert capsys.readouterr().out.count("\n") == 4


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_no_type_name_has_two_meanings():
    files = [file for name in (*PACKAGES, "hardware") for file in (ROOT / name).rglob("*.py")]
    definition = re.compile(r"(?m)^(?:class ([A-Z]\w+)|([A-Z][a-z]\w+) = )")
    found = [match for file in files for match in definition.findall(file.read_text("utf-8"))]
    names = Counter(class_name or alias for class_name, alias in found)
    assert names["Edition"] == 1
    assert [name for name, count in names.items() if count > 1] == []
