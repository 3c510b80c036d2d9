#!/bin/bash
# check and compare --external: other programs' answers, judged by our objective.
# shellcheck source=tests/support/check.sh
. "$SOURCE_DIR/tests/support/check.sh"

train=$DATA/ripley_train.csv iris=$DATA/iris.csv

# By hand: the hard margin of these rows has (b, w) = (-1, 1, 0), and so the objective 1/2.
printf 'u,v,y\n0,0,3\n0,1,3\n2,0,7\n2,1,7\n' >square.csv
expect 0 linclass check svm square.csv --solution -1,1,0 --json
holds '.status == "optimal" and (.optimum | near(0.5; 1e-12)) and .violation == 0'
expect 4 linclass check svm square.csv --solution -2,2,0 --json
holds '.status == "suboptimal" and .objective == 2 and (.suboptimality | near(3; 1e-12))'
expect 4 linclass check svm square.csv --solution 0,0,1 --json # the right norm, but infeasible
holds '.objective == 0.5 and .violation == 2 and .errors == 2'
expect 4 linclass check svm square.csv -C 3 --solution 0,0,1 --json
holds '.objective == 12.5'
expect 4 linclass check logistic square.csv --solution 0,0,0 --json
holds '(.objective | near(4 * (2 | log); 1e-14)) and .optimum == null'
expect 0 linclass check perceptron square.csv --solution -1,1,0.1
expect 4 linclass check perceptron square.csv --solution 1,1,0
expect 3 linclass check svm "$train" --solution 1,2,3
expect 4 linclass check logistic "$train" --solution 1e308,-1e308,1e308

# As scripts and spreadsheets save them.
for text in '-1\n1\n0\n' '-1.0e+00  1 0' 'b,w1,w2\r\n-1,1,0\r\n' '\xEF\xBB\xBFv;u;intercept\n0;1,0;-1' \
    '"","x"\n"v",0\n"(Intercept)",-1\n"u",1\n' ',0\n0,-1\n1,1\n2,0\n' '# w2,w1,b\n0,1,-1\n' \
    '[-1, 1, 0]' 'weight\n-1\n1\n0\n' 'u\t1\nv\t0\nconst\t-1\n' \
    'solver_type L2R_LR\nnr_class 2\nlabel 7 3\nnr_feature 2\nbias 1\nw\n1 \n0 \n-1 \n' \
    'solver_type L2R_LR\nnr_class 2\nlabel 3 7\nnr_feature 1\nbias 4\nw\n-1 \n0.25 \n' \
    'solver_type MCSVM_CS\nnr_class 2\nlabel 3 7\nnr_feature 1\nbias 1\nw\n-0.5 0.5\n0.5 -0.5\n'; do
    printf '%b' "$text" >weights
    expect 0 linclass check svm square.csv --solution weights
done
expect 0 linclass check svm square.csv --scale 2 --scaled-weights --solution -1,2,0

refused() {
    printf '%b' "$1" >weights
    expect 1 linclass check svm square.csv --solution weights
    contains err "$2"
}
refused '1,2' 'the bias and 2 weights'
refused 'nan\n1\n0' "'nan', in row 1"
refused 'b,u,z\n1,2,3' "'z' is neither"
refused 'b,u,u\n1,2,3' 'twice'
refused '1,2,3\n4,5' 'row 2'
refused '' 'no numbers'
refused 'solver_type L2R_LR\nnr_class 2\nlabel 1 -1\nnr_feature 2\nbias -1\nw\n1\n0\n' "label '1'"
refused 'solver_type L2R_LR\nnr_class 2\nlabel 3 7\nnr_feature 2\nbias 1\nw\n1\n0\n' 'no more'
expect 2 linclass check svm square.csv --solution 1,2
expect 2 linclass check svm square.csv
expect 2 linclass check lda square.csv --solution 1,2,3
expect 1 linclass check svm square.csv --solution absent.csv

# Our own answers, whatever the order of the classes; and our own traces, at the same objective.
for problem in 'logistic -C 1' 'svm -C 1' 'svm -C 1 --multiclass ovo' 'lsq -C 2 --penalty l1' \
    'lsq -C 1 --basis poly:2'; do
    read -r -a words <<<"$problem --scale standard --class-weight setosa=2"
    expect 0 linclass fit "${words[@]}" "$iris" -o model.json --trace trace.csv --json
    objective=$(jq .objective out)
    jq -r '[.bias, .weights] | transpose[] | flatten | @csv' out >weights.csv
    expect 0 linclass check "${words[@]}" "$iris" --solution weights.csv --json
    holds ".objective | near($objective; 1e-12)"
    expect 0 linclass check "${words[@]}" "$iris" --solution model.json \
        --classes virginica,setosa,versicolor
    expect 4 linclass check "${words[@]}" "$iris" --solution model.json -C 3
    expect 0 linclass compare "${words[@]}" "$iris" --solvers auto --external ours=trace.csv --json
    holds ".results[1] | .solver == \"ours\" and .status == \"optimal\" and (.objective | near($objective; 1e-9))"
done

# A trace's own objective is not believed.
printf 'iteration,seconds,objective,b,w1,w2\n0,0,0,0,0,0\n5,0.5,0,-2,2,0\n' >slow.csv
printf 'b,w1,w2\n0,0,0\n-1,1,0\n' >bare.csv
both=(compare svm square.csv -C 3 --solvers auto --external slow=slow.csv --external 'b&re=bare.csv')
expect 0 linclass "${both[@]}" --json --plot curves.gp --against iterations
holds '.results[1] | .status == "limit" and .objective == 2 and .iterations == 5 and .seconds == 0.5'
holds '.results[2] | .status == "optimal" and .iterations == 1 and .seconds == null'
contains curves.gp slow
expect 2 linclass "${both[@]}" --plot curves.gp
contains err '--against iterations'
expect 2 linclass "${both[@]}" -o slow.csv
contains err 'not the input'
expect 2 linclass "${both[@]}" --external auto=slow.csv
expect 2 linclass "${both[@]}" --external slow.csv
expect 1 linclass compare svm "$iris" -C 1 --external slow=slow.csv
contains err 'a bias and 4'
expect 1 linclass compare svm square.csv --external rows=square.csv
contains err 'needs a header'
