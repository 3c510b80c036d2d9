#!/bin/bash
# All that a result depends on is guarded: the gaps, the rule that fills them, and a file of centres.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

# The mean and the median are both 3 here, but not in the splits.
printf '%s\n' x,y 1,a 2,a 3,b NA,a 4,b 5,a 3,b 0,a 6,b 2,b 4,a >gaps.csv
sed s/NA/3/ gaps.csv >whole.csv
expect 0 linclass sweep logistic gaps.csv --missing mean -C 1 -o rows.csv --json
digest=$(jq .provenance.data out)
expect 0 linclass sweep logistic gaps.csv --missing mean -C 1 -o rows.csv --resume
for other in 'gaps.csv --missing median' whole.csv; do
    # shellcheck disable=SC2086 # several words
    expect 1 linclass sweep logistic $other -C 1 -o rows.csv --resume
    contains err 'other data'
done
expect 0 linclass sweep logistic whole.csv -C 1 --json
holds ".provenance.data != $digest"

# Centres count by their content, not by their file's name.
bumps=(logistic whole.csv -C 1 --basis gauss)
printf '%s\n' x 1.5 4.5 | tee centres.csv >renamed.csv
expect 0 linclass sweep "${bumps[@]}" --centres centres.csv -o fixed.csv
expect 0 linclass sweep "${bumps[@]}" --centres renamed.csv -o fixed.csv --resume
expect 0 linclass sweep "${bumps[@]}" --grid centres=centres.csv,renamed.csv -o varied.csv
echo 3.5 >>centres.csv
expect 1 linclass sweep "${bumps[@]}" --centres centres.csv -o fixed.csv --resume
contains err options
expect 1 linclass sweep "${bumps[@]}" --grid centres=centres.csv,renamed.csv -o varied.csv --resume
contains err options

expect 2 linclass fit "${bumps[@]}" --centres centres.csv -o centres.csv
contains centres.csv 3.5

# A second reading would find a pipe empty, or wait for ever.
mkfifo pipe
for command in fit sweep compare; do
    for centres in pipe -; do
        expect 2 timeout 60 linclass $command "${bumps[@]}" --centres $centres <centres.csv
        contains err 'not a pipe'
    done
done

# A filled row's mark is not the ring of a row on the margin.
expect 0 linclass fit svm gaps.csv --missing mean -C 1 --plot marks.gp
mark() { grep -F "$1" marks.gp | grep -o 'points pt [0-9]*'; }
[ "$(mark 'has a filled value')" = 'points pt 12' ] || fail "no diamond: $(cat marks.gp)"
[ "$(mark 'on the margin')" = 'points pt 6' ] || fail "no ring: $(cat marks.gp)"

# Stored rows stay as they were scored, whatever else a merge is told.
expect 0 linclass sweep --merge rows.csv --missing median --kernel rbf
contains err 'ignores --missing'
contains err 'ignores --kernel'
expect 0 linclass sweep --merge rows.csv
[ ! -s err ] || fail "$(cat err)"
