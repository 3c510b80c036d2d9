#!/bin/bash
# The sigmoid and the probit curve
# Scaled to one slope at 0, the two links nearly coincide. Either is the chance that a random
# threshold lies below the score: the area under its density.
# Book: PRML 4.9, 4.13
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass plot links -o "$FIGURE"
