#!/bin/bash
# Four losses
# The logistic and hinge losses are convex stand-ins for counting mistakes. Only the squared loss
# rises again for rows that are safely right.
# Book: PRML 7.5
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

margins=-2:3

linclass plot losses --xrange=$margins -o "$FIGURE"
