#!/bin/sh
# Builds the wheel, installs it in an environment from conda-forge, and runs ruff, mypy and the
# tests. The C libraries and build/linclass come from ./bootstrap; $LINCLASS names another program.
# Arguments go to pytest.
set -eu
cd "$(dirname "$0")"
root=$(cd ../.. && pwd)
environment=${PYTHON_ENVIRONMENT:-$root/build/python}
packages="python>=3.11 scikit-learn>=1.7 pandas pip setuptools>=77 pytest ruff mypy"

if [ "$(cat "$environment/wanted" 2>/dev/null)" != "$packages" ]; then
    # shellcheck disable=SC2086 # one word a package
    micromamba create --yes --quiet --prefix "$environment" --override-channels \
        --channel conda-forge $packages
    echo "$packages" >"$environment/wanted"
fi
export LINCLASS="${LINCLASS:-$root/build/linclass}"
[ -x "$LINCLASS" ] || "$root/bootstrap"
if [ -z "${CC:-}" ] && command -v ccache >/dev/null; then
    export CC="ccache cc"
fi

tools=$environment/bin
"$tools/ruff" check --no-cache .
"$tools/ruff" format --no-cache --check .
"$tools/mypy" --cache-dir "$environment/mypy-cache"

trap 'rm -rf "$root/bindings/python/build" "$root/bindings/python/linclass.egg-info"' EXIT
"$tools/pip" wheel --quiet --no-index --no-build-isolation --no-deps --wheel-dir build/wheel .
"$tools/pip" install --quiet --no-index --no-deps --force-reinstall build/wheel/*.whl
# From elsewhere, so that it is the installed package that is tested.
tests=$PWD/tests
cd "$environment"
PYTHONDONTWRITEBYTECODE=1 "$tools/pytest" --quiet -p no:cacheprovider "$tests" "$@"
