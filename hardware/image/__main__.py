import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware import VERSION
from firmware.site.tools import PROJECT, BuildError, run
from hardware.image import boot_files, debian, disk, kernel, licences, system
from hardware.image.host import install_tools
from hardware.image.pins import pinned


def build(dist: Path) -> None:
    install_tools(debian.TOOLS | kernel.TOOLS | system.TOOLS | boot_files.TOOLS | disk.TOOLS)
    dist.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        linux = kernel.Kernel(*pinned("linux-image"))
        squashed = system.build_system(work)
        software = list(licences.software(linux))
        boot = boot_files.gather(linux, work, licences.full_terms(software))
        disk.write_disk(boot, squashed, VERSION, work / "akakabuto.img")
        run("xz", "--threads=2", "--block-size=16MiB", "-3", work / "akakabuto.img")
        disk.write_upgrade(squashed, VERSION, work / "akakabuto.upgrade")
        (work / "akakabuto-packages.tsv").write_text(licences.listing(software))
        for file in sorted(work.glob("akakabuto*")):
            made = Path(shutil.copy(file, dist))
            print(f"{made.relative_to(PROJECT)}: {made.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    try:
        build(PROJECT / "dist")
    except BuildError as error:
        sys.exit(f"make image: {error}")
