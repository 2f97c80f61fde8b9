"""What is published: built on a bare system, the same each time, and kind to a released card."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from firmware import VERSION
from firmware.site.tools import PROJECT, cached, run
from hardware.image.debian import mirror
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
    with disk.boot() as board:
        Player(board).waits_for("Tap to spin")
        Player(board).spin()
    spins = disk.spins()
    disk.put("akakabuto.upgrade", image().with_name("akakabuto.upgrade").read_bytes())
    with disk.boot() as board:
        player = Player(board)
        player.waits_for(f"Version {VERSION}")
        player.tap()
        player.waits_for("Menu")
        player.spin()
    assert len(spins) == 1
    assert disk.spins()[:-1] == spins
    disk.file.unlink()


def test_make_release_writes_every_file_and_its_checksum():
    image()  # It writes to dist/ too, so let it finish first.
    run("make", "release", cwd=PROJECT)
    checked = run("sha256sum", "--check", "SHA256SUMS", cwd=PROJECT / "dist")
    expected = f"""akakabuto.img.xz akakabuto.upgrade akakabuto-packages.tsv
        akakabuto-{VERSION}-py3-none-any.whl base.stl lid-0.96.stl lid-1.3.stl lid-2.42.stl
        test-0.96.stl test-1.3.stl test-2.42.stl
        print-and-play.pdf print-and-play-letter.pdf tulosta-ja-pelaa.pdf
        tulosta-ja-pelaa-letter.pdf akakabuto-site.zip"""
    assert set(checked.splitlines()) == {f"{name}: OK" for name in expected.split()}


@pytest.mark.parametrize("suite", ["bookworm", "testing"])
def test_the_containers_command_builds_the_card_on_a_bare_debian(suite, tmp_path):
    ours, root = image(), tmp_path / "root"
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
    guide = (PROJECT / "hardware/README.md").read_text()
    command = guide.split(" debian:bookworm ")[1].splitlines()[0]
    inside = f"mount -t proc proc /proc && cd /src && {command}"
    environment = os.environ | {"DEBIAN_MIRROR": mirror(), "XDG_CACHE_HOME": "/cache"}
    run("unshare", "--mount", "--root", root, "sh", "-c", inside, env=environment)
    run("unxz", root / "src/dist/akakabuto.img.xz")
    theirs = root / "src/dist/akakabuto.img"
    # Another Debian has other versions of the tools that pack the card, and so other bytes.
    if f"VERSION_CODENAME={suite}" in Path("/etc/os-release").read_text():
        assert subprocess.run(["cmp", ours, theirs]).returncode == 0
    else:
        disk = Flashed(tmp_path, theirs)
        with disk.boot() as board:
            Player(board).waits_for("Tap to spin")
        disk.file.unlink()
    shutil.rmtree(root)
