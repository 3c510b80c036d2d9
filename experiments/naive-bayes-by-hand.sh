#!/bin/bash
# Naive Bayes by hand
# A row's posterior is a product of one density a feature, times the prior. The book's 0.944 comes
# from data that it does not publish, so here the same sum is done on ours, and set beside the
# model's answer.
# Book: ISLR2 4.10
# shellcheck source=experiments/tools/prelude.sh
. "$(dirname "$0")/tools/prelude.sh"

linclass generate gaussian --means '0,1,0;2,0,1' --rows 200 |
    awk -F , -v OFS=, 'NR > 1 { $3 = $3 > 0.5 ? "high" : "low" } 1' >rows.csv
linclass plot data rows.csv --show marginals --title 'One density for each feature and class' \
    -o "$FIGURE"

linclass fit naive-bayes rows.csv -o model.json >/dev/null
printf '%s\n' x1,x2,x3 0.4,1.5,high | linclass predict model.json - --proba |
    tail -1 | cut -d , -f 2 >model-says.json
awk -F , 'NR > 1 { n[$4]++; high[$4] += $3 == "high"
        for (j = 1; j <= 2; j++) { sum[$4, j] += $j; squares[$4, j] += $j * $j } }
    END { x[1] = 0.4; x[2] = 1.5
        for (k in n) { p[k] = high[k] / (NR - 1) # the prior times the share of "high"
            for (j = 1; j <= 2; j++) {
                mean = sum[k, j] / n[k]; variance = (squares[k, j] - n[k] * mean ^ 2) / (n[k] - 1)
                p[k] *= exp(-(x[j] - mean) ^ 2 / (2 * variance)) / sqrt(variance) } }
        print p["C1"] / (p["C1"] + p["C2"]) }' rows.csv >by-hand.json
book_differs 'the posterior by hand' 0.944 0.78805 . by-hand.json
book_differs 'by the model' 0.944 0.78805 . model-says.json
