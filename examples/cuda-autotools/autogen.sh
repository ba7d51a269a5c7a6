#!/bin/sh
# Copies the macros and the Automake fragment from the Trivet on PATH, and makes configure.
set -e
probe=$(command -v trivet-probe) || {
    echo "autogen.sh: put Trivet's bin directory on PATH" >&2
    exit 1
}
share=${probe%/*}/../share

cd "$(dirname "$0")"
mkdir -p m4
cp "$share"/aclocal/trivet-*.m4 m4/
cp "$share/trivet/trivet-cuda.am" .
autoreconf --install
