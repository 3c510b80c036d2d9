#!/bin/sh
# Runs R CMD check on the package, and fails on any error, warning or note. What is missing comes
# from Debian. The C library is that of build, or of $BUILD_FOLDER, and the results go there too.
set -eu
cd "$(dirname "$0")/../.."
package=$PWD/bindings/r

EXTRA_PACKAGES="${EXTRA_PACKAGES:-} r-base-core r-cran-matrix r-cran-codetools libpng-dev" ./bootstrap
LINCLASS_BUILD=$(cd "${BUILD_FOLDER:-build}" && pwd)
export LINCLASS_BUILD PATH="$LINCLASS_BUILD:$PATH"

results=$LINCLASS_BUILD/r
rm -rf "$results"
mkdir -p "$results/repository/src/contrib"
cd "$results"

# The check would fetch CRAN's index, so it gets an empty repository.
: >repository/src/contrib/PACKAGES
echo "options(repos = c(CRAN = 'file://$results/repository'))" >profile.R
export R_PROFILE_USER="$results/profile.R"

R CMD build "$package"
_R_CHECK_TESTS_NLINES_=40 R CMD check --no-manual linclass_*.tar.gz
grep -qx 'Status: OK' linclass.Rcheck/00check.log
