#!/bin/bash
# What a loss estimates
# The hinge loss aims at the likelier class alone, the logistic loss at the log-odds, and the
# squared loss at 2p − 1. The Huberised squared hinge also gives 2p − 1, yet ignores rows that are
# safely right and grows only linearly for gross mistakes.
# Book: ESL 12.4, T 12.1
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

losses=hinge,logistic,squared,huber

linclass plot losses --losses $losses --xrange=-3:3 --yrange=-0.2:12 \
    --and estimates --losses $losses -o "$FIGURE"
