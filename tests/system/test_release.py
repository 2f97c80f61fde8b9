"""What is published: built on a bare system, the same each time, and kind to a released card."""

import os
import re
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from firmware import VERSION
from firmware.site.tools import PROJECT, cached, run
from hardware.image.debian import mirror
from tests.system.board import panel_for_an_old_release
from tests.system.flashed import Flashed, image
from tests.system.player import Player

pytestmark = pytest.mark.thorough
FIRST_DISK = "89c4b24"
# How this PC reaches its packages, which a container's engine would pass on.
LENT = (
    """etc/resolv.conf etc/hosts etc/pip.conf etc/apt/apt.conf.d usr/local/share/ca-certificates"""
)


def unpack(commit, folder):
    run("git", "-C", PROJECT, "archive", "--output", folder / "project.tar", commit)
    run("tar", "-xf", "project.tar", cwd=folder)


def first_disk():
    def build(folder):
        unpack(FIRST_DISK, folder)
        own_cache = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
        run(sys.executable, "-m", "hardware.image", cwd=folder, env=own_cache)
        run("unxz", folder / "dist/akakabuto.img.xz")
        shutil.rmtree(folder / "cache")

    return cached("first-card", FIRST_DISK, build) / "dist/akakabuto.img"


def test_the_first_card_takes_this_upgrade_and_keeps_its_saves(tmp_path):
    disk = Flashed(tmp_path, first_disk())
    with disk.boot(panel_for_an_old_release()) as board:
        Player(board).waits_for("Tap to spin")
        Player(board).spin()
    spins = disk.spins()
    disk.put("akakabuto.upgrade", image().with_name("akakabuto.upgrade").read_bytes())
    with disk.boot(panel_for_an_old_release()) as board:
        player = Player(board)
        player.waits_for(f"Version {VERSION}")
        player.tap()
        player.waits_for("Menu")
        player.spin()
    assert len(spins) == 1
    assert disk.spins()[:-1] == spins
    disk.file.unlink()


@pytest.fixture
def container(tmp_path):
    """Runs a `docker run` line of ours in a bare Debian, and gives the dist/ that it wrote."""
    root = tmp_path / "root"

    def docker_run(line, suite):
        run("debootstrap", "--variant=minbase", suite, root, mirror())
        for name in LENT.split():
            if Path("/", name).exists():
                run("cp", "-rL", "--parents", f"/{name}", root)
        # As when its release has left the mirrors, the container's own sources lead nowhere.
        (root / "etc/apt/sources.list").unlink(missing_ok=True)
        gone = f"Types: deb\nURIs: file:/gone\nSuites: {suite}\nComponents: main\n"
        (root / "etc/apt/sources.list.d/debian.sources").write_text(gone)
        for name in run("git", "-C", PROJECT, "ls-files").splitlines():
            (root / "src" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(PROJECT / name, root / "src" / name)
        inside = f"mount -t proc proc /proc && cd /src && {line.split(' debian:bookworm ')[1]}"
        environment = os.environ | {"DEBIAN_MIRROR": mirror(), "XDG_CACHE_HOME": "/cache"}
        environment["PATH"] = "/usr/sbin:/usr/bin:/sbin:/bin"
        run("unshare", "--mount", "--root", root, "sh", "-c", inside, env=environment)
        return root / "src/dist"

    yield docker_run
    shutil.rmtree(root)


def test_the_release_workflows_steps_publish_every_file_from_a_bare_debian(container):
    workflow = (PROJECT / ".github/workflows/release.yml").read_text()
    build, publish = re.findall(r"- run: (.*)", workflow)
    dist = container(build, "bookworm")
    published = run("sh", "-c", publish.replace("gh release create", "echo"), cwd=dist).split()
    expected = f"""akakabuto.img.xz akakabuto.upgrade akakabuto-packages.tsv
        akakabuto-{VERSION}-py3-none-any.whl base.stl lid-0.96.stl lid-1.3.stl lid-2.42.stl
        test-0.96.stl test-1.3.stl test-2.42.stl
        print-and-play.pdf print-and-play-letter.pdf tulosta-ja-pelaa.pdf
        tulosta-ja-pelaa-letter.pdf akakabuto-site.zip SHA256SUMS --generate-notes"""
    assert set(published) == set(expected.split())
    run("sha256sum", "--check", "SHA256SUMS", cwd=dist)
    with ZipFile(dist / "akakabuto-site.zip") as site:
        names = {Path(name).name for name in site.namelist()}
    assert names >= {"index.html", "firmware.zip", "pyodide.asm.wasm"}
    # Another Debian has other versions of the tools that pack the card, and so other bytes.
    if "VERSION_CODENAME=bookworm" in Path("/etc/os-release").read_text():
        run("unxz", dist / "akakabuto.img.xz")
        run("cmp", image(), dist / "akakabuto.img")


def test_the_guides_command_builds_a_card_that_starts_on_the_next_debian(container, tmp_path):
    (command,) = re.findall("docker run .*", (PROJECT / "hardware/README.md").read_text())
    dist = container(command, "testing")
    run("unxz", dist / "akakabuto.img.xz")
    disk = Flashed(tmp_path, dist / "akakabuto.img")
    with disk.boot() as board:
        Player(board).waits_for("Tap to spin")
    disk.file.unlink()
