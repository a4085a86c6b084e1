#!/usr/bin/env bash
# Installs the locked dependencies into .venv, then runs sayable.
#
#   ./run.sh [FLAGS]       sayable run FLAGS
#   ./run.sh test [ARGS]   the tests
#   ./run.sh COMMAND ...   any other sayable command
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd -P)
venv=$root/.venv
stamp=$venv/installed

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 1
}

is_supported() {
    "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
}

find_python() {
    local python
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        if is_supported "$python"; then
            echo "$python"
            return
        fi
    done
    fail "sayable needs Python 3.11, 3.12 or 3.13, and found none.
Install one (Debian or Ubuntu: apt install python3 python3-venv; macOS: brew install python@3.13),
or name yours: PYTHON=python3.12 $(printf %q "$0")"
}

# Runs one step of the installation. If it fails, its output is shown and used to pick the advice.
step() {
    local output
    output=$("$@" 2>&1) && return
    printf '%s\n\n' "$output" >&2
    case $output in
        *"No space left"* | *"quota exceeded"*)
            fail "The disk is full. Installing needs about 4 GB in $root and in your cache folder." ;;
        *"Read-only file system"* | *"Permission denied"*)
            fail "The path above cannot be written to. To install into the Python that you have:
pip install $(printf %q "$root")" ;;
        *"for the current platform"* | *"has no binary distribution"*)
            fail "The library above has no build for this system. The harness needs Linux with glibc 2.28 or later
(not Alpine), or macOS 14 or later on Apple silicon. Running text alone needs neither:
pip install $(printf %q "$root/packaging/speech")" ;;
        *ensurepip*)
            fail "This Python cannot make a virtual environment. On Debian or Ubuntu: apt install python3-venv" ;;
        *[Cc]ertificate* | *CERTIFICATE*)
            fail "The package index's certificate is not trusted. Behind a proxy, set SSL_CERT_FILE and PIP_CERT to its own." ;;
        *Connect* | *"error sending request"* | *"timed out"* | *"Failed to download"*)
            fail "The package index could not be reached. The first run needs a network." ;;
        *) fail "Installing failed, for the reason above." ;;
    esac
}

install() {
    local python
    if ! is_supported "$venv/bin/python"; then
        python=$(find_python)
        if [[ -n $(ls -A "$venv" 2>/dev/null) && ! -e $stamp ]]; then
            fail "$venv has no Python 3.11 to 3.13, and this script did not make it. Move it away."
        fi
        # The empty stamp marks the folder as this script's, even if creating it fails half-way.
        trap 'touch "$stamp" 2>/dev/null || true' EXIT
        step "$python" -m venv --clear "$venv"
        touch "$stamp"
        trap - EXIT
    fi
    echo "Installing the locked dependencies into $venv" >&2
    if ! "$venv/bin/uv" --version >/dev/null 2>&1; then
        "$venv/bin/python" -m pip --version >/dev/null 2>&1 || step "$venv/bin/python" -m ensurepip
        step "$venv/bin/python" -m pip install --quiet --only-binary :all: uv==0.14.0
    fi
    step env UV_PROJECT_ENVIRONMENT="$venv" "$venv/bin/uv" sync --project "$root" \
        --python "$venv/bin/python" --quiet --frozen --inexact "${extras[@]}"
}

extras=(--extra oov --extra cluster)
gpu=gpu
if [[ ${KERAS_BACKEND-} == jax ]]; then
    extras+=(--group jax)
    gpu=gpu-jax
fi
if [[ $(nvidia-smi --list-gpus 2>/dev/null) == GPU* ]]; then
    extras+=(--extra "$gpu")
fi

# The stamp lets later runs skip the installation, so they need no network.
wanted="$root ${extras[*]} $(cat "$root/pyproject.toml" "$root/uv.lock" | cksum)"
if [[ ! -x $venv/bin/python || $(cat "$stamp" 2>/dev/null) != "$wanted" ]]; then
    install
    echo "$wanted" >"$stamp"
fi

case ${1-} in
    test) shift && cd "$root" && exec "$venv/bin/pytest" "$@" ;;
    -h | --help) exec "$venv/bin/sayable" --help ;;
    "" | -*) exec "$venv/bin/sayable" run "$@" ;;
    *) exec "$venv/bin/sayable" "$@" ;;
esac
