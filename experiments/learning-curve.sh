#!/bin/bash
# A learning curve
# With few rows a model fits its own sample far better than fresh data. The two errors close in on
# each other as the rows grow.
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

rows=20:1280:log7
dims=10
draws=40

linclass sweep logistic gaussian --dims $dims -C 1 --grid rows=$rows --repeats $draws \
    --test-rows 2000 --train-score --plot "$FIGURE" --plot-kind error
