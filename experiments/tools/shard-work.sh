#!/bin/bash
# The processor time of a sweep's shards, as shares of a single run's: the table in docs/cluster.md.
# Usage: shard-work.sh MODEL DATA [SWEEP-OPTION...]
set -euo pipefail
export LC_ALL=C
TIMEFORMAT='%3U %3S'
echo 'shards  slowest  all together'
for shards in 1 2 4 8 16 32 64; do
    for ((k = 1; k <= shards; k++)); do
        printf '%d ' "$shards"
        { time linclass sweep "$@" --threads 1 --shard "$k/$shards" &>/dev/null; } 2>&1
    done
done | awk '{ work = $2 + $3; sum[$1] += work; if (work > most[$1]) most[$1] = work }
    END { for (n = 1; n <= 64; n *= 2) printf "%6d  %7.3f  %12.2f\n", n, most[n] / sum[1], sum[n] / sum[1] }'
