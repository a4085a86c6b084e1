#!/usr/bin/env bash
# Installs the locked dependencies into .venv, then runs sayable.
#
#   ./run.sh [FLAGS]       sayable run FLAGS
#   ./run.sh test [ARGS]   the tests
#   ./run.sh COMMAND ...   any other sayable command
set -euo pipefail

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd -P)
venv=$root/.venv

fail() {
    printf 'error: %s\n' "$1" >&2
    exit 1
}

find_python() {
    local python
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    fail "sayable needs Python 3.11, 3.12 or 3.13, and found none.
Install one (Debian or Ubuntu: apt install python3 python3-venv; macOS: brew install python@3.13),
or name yours: PYTHON=python3.12 ./run.sh"
}

install() {
    local python
    if ! "$venv/bin/uv" --version >/dev/null 2>&1 || [[ ! -x $venv/bin/python ]]; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >&2 ||
            fail "Python could not make $venv. On Debian or Ubuntu: apt install python3-venv"
        "$venv/bin/python" -m pip install --quiet uv==0.14.0 >&2 ||
            fail "Could not install uv. The first run needs a network."
    fi
    echo "Installing the locked dependencies into $venv" >&2
    UV_PROJECT_ENVIRONMENT=$venv "$venv/bin/uv" sync --project "$root" --python "$venv/bin/python" \
        --quiet --frozen --inexact "${extras[@]}" ||
        fail "Could not install the dependencies. The first run needs a network."
}

extras=(--extra oov --extra cluster)
if nvidia-smi --list-gpus 2>/dev/null | grep -q '^GPU'; then
    extras+=(--extra gpu)
fi

# The stamp spares later runs the check, and with it the network.
wanted="$root ${extras[*]} $(cat "$root/pyproject.toml" "$root/uv.lock" | cksum)"
if [[ ! -x $venv/bin/python || $(cat "$venv/installed" 2>/dev/null) != "$wanted" ]]; then
    install
    echo "$wanted" >"$venv/installed"
fi

case ${1-} in
    test) shift && cd "$root" && exec "$venv/bin/pytest" "$@" ;;
    -h | --help) exec "$venv/bin/sayable" --help ;;
    "" | -*) exec "$venv/bin/sayable" run "$@" ;;
    *) exec "$venv/bin/sayable" "$@" ;;
esac
