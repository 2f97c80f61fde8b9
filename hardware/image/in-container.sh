#!/bin/sh
# Runs `make image`, or the target that is named, as root on a Debian that has nothing installed.
set -e
export DEBIAN_FRONTEND=noninteractive
if [ "$DEBIAN_MIRROR" ]; then
  # The container's own sources stop working when its release is moved to the archive.
  suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  rm -f /etc/apt/sources.list.d/*
  echo "deb [check-valid-until=no] $DEBIAN_MIRROR $suite main" >/etc/apt/sources.list
fi
apt-get update -q
apt-get install -qy --no-install-recommends ca-certificates make python3-venv
if [ "${1:-image}" != image ]; then
  apt-get install -qy --no-install-recommends nodejs npm
fi
make VENV=/tmp/venv "${1:-image}"
