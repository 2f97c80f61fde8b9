#!/bin/sh
# Runs `make image`, or the target that is named, as root on a Debian that has nothing installed.
set -e
export DEBIAN_FRONTEND=noninteractive
apt-get update -q
apt-get install -qy --no-install-recommends ca-certificates make python3-venv
make VENV=/tmp/venv "${1:-image}"
