#!/bin/bash
# A large sweep at a loose tolerance, where no polishing hides a different start: shards must still
# give the bits of a single run.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"
images=/usr/share/datasets/fashion-mnist
[ -d "$images" ] || skip "dataset-fashion-mnist is not installed"

sweep=(linclass sweep logistic "$images/train-images-idx3-ubyte.gz" --classes '0,6' --scale 255
    --label-file "$images/train-labels-idx1-ubyte.gz" --grid C=1e-4:1e2:log13 --tol 1e-6)
"${sweep[@]}" --threads 2 --json >single.json
holds 'all(.results[]; .status == "optimal")' single.json
for k in 1 2 3; do
    expect 0 "${sweep[@]}" --threads 1 --shard $k/3 -o part$k.csv
done
expect 0 linclass sweep --merge part?.csv --json
holds "[., $(cat single.json)] | map(del(.. | .seconds?)) | .[0] == .[1]"
