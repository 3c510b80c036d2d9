#!/bin/bash
# An RBF kernel parts the moons
# No line parts these classes. With an RBF kernel the hard margin exists, and only the few ringed
# rows hold it.
# Book: PRML 7.2
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate moons --rows 60 --spread 0.12 -o moons.csv
linclass plot boundary svm moons.csv --kernel rbf --gamma 1 --show scores,support \
    -o "$FIGURE"
