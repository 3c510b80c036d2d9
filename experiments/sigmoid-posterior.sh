#!/bin/bash
# Where the sigmoid comes from
# For two normal classes with one covariance, the log-odds are linear in x. So the posterior is a
# sigmoid along a line, and its contours in the plane are parallel.
# Book: PRML 4.10
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

plane=(gaussian --means '-1,-1;1,1' --covariances '1,-0.3,-0.3,1')
line=(gaussian --dims 1 --distance 2.5)

linclass generate "${plane[@]}" -o plane.csv
linclass generate "${line[@]}" -o line.csv
linclass plot boundary lda plane.csv --truth "${plane[*]}" --show densities,posteriors=0.05:0.95,no-rows \
    --xrange=-4:4 --yrange=-4:4 --labels 'Two normals of one covariance' \
    --and data line.csv --truth "${line[*]}" --show densities,posteriors,no-rows \
    --panel-columns 3 --title 'Normal classes give a sigmoid' -o "$FIGURE"
