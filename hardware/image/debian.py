"""Debian's packages for any suite and architecture, leaving this PC's own apt alone."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from firmware.site.tools import CACHE, BuildError, run

SUITE = "bookworm"
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
TOOLS = {"debootstrap": "debootstrap", _KEYRING: "debian-archive-keyring", "dpkg-deb": "dpkg"}


class Package(NamedTuple):
    name: str
    version: str
    sha256: str


def mirror() -> str:
    """Return $DEBIAN_MIRROR, or else the one that debootstrap would use."""
    default = re.findall(r'DEF_MIRROR="(.+)"', Path("/usr/sbin/debootstrap").read_text())[0]
    return os.environ.get("DEBIAN_MIRROR") or str(default)


class Archive:
    def __init__(self, architecture: str, suite: str = SUITE) -> None:
        self._home = home = CACHE / f"apt-{suite}-{architecture}"
        self._updated = False
        for folder in ("lists/partial", "archives/partial", "empty", "debs"):
            (home / folder).mkdir(parents=True, exist_ok=True)
        (home / "status").touch()
        source = f"deb [signed-by={_KEYRING}] {mirror()} {suite} main non-free-firmware\n"
        (home / "sources.list").write_text(source)
        settings = {
            "Dir::Etc::SourceList": home / "sources.list",
            "Dir::Etc::SourceParts": home / "empty",
            "Dir::Etc::PreferencesParts": home / "empty",
            "Dir::State::Lists": home / "lists",
            "Dir::State::status": home / "status",
            "Dir::Cache": home,
            "APT::Architecture": architecture,
            "APT::Architectures::": architecture,
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
        }
        (home / "apt.conf").write_text("".join(f'{k} "{v}";\n' for k, v in settings.items()))

    def _apt(self, *command: object) -> str:
        environment = os.environ | {"APT_CONFIG": str(self._home / "apt.conf"), "LC_ALL": "C"}
        if not self._updated:
            # The PC's own hooks, which would run after an update, need root.
            (self._home / "quiet.conf").write_text(
                "#clear APT::Update::Post-Invoke; #clear APT::Update::Post-Invoke-Success;"
                "#clear APT::Update::Pre-Invoke;"
            )
            run("apt-get", "-c", self._home / "quiet.conf", "update", "-qq", env=environment)
            self._updated = True
        return run(*command, env=environment, cwd=self._home / "debs")

    def newest(self, *names: str) -> list[Package]:
        records = self._apt("apt-cache", "show", "--no-all-versions", *names).strip().split("\n\n")
        fields = ("Package", "Version", "SHA256")
        return sorted(
            Package(*(re.findall(rf"^{field}: (.+)", record, re.M)[0] for field in fields))
            for record in records
        )

    def with_dependencies(self, *names: str) -> list[Package]:
        plan = self._apt("apt-get", "install", "--simulate", *names)
        return self.newest(*re.findall(r"^Inst (\S+)", plan, re.M))

    def download(self, packages: list[Package]) -> list[Path]:
        """Return each package's file, which is fetched only once."""
        debs = self._home / "debs"
        wanted = {debs / f"{package.sha256}.deb": package for package in packages}
        if missing := [f"{p.name}={p.version}" for file, p in wanted.items() if not file.exists()]:
            self._apt("apt-get", "download", "-qq", *missing)
            for file in debs.glob("*_*.deb"):
                file.replace(debs / f"{run('sha256sum', file)[:64]}.deb")
        if changed := [package.name for file, package in wanted.items() if not file.exists()]:
            raise BuildError(f"these are not the packages that were pinned: {', '.join(changed)}")
        return list(wanted)

    def unpack(self, packages: list[Package], root: Path) -> None:
        """Unpack the packages' files, and run none of their scripts."""
        for file in self.download(packages):
            run("dpkg-deb", "--extract", file, root)
