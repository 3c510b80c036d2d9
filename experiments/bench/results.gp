# Draws results.csv as results.png. Usage: gnuplot -e 'rows = N' results.gp
set terminal pngcairo size 1400, 190 + 36 * rows font "sans,14" noenhanced
set output "results.png"
set datafile separator comma columnheaders
stats "results.csv" using (valid(7) ? column("ratio") : 1) name "ratio" nooutput
if_slow(yes, no) = column("ratio") < column("floor") ? yes : no
blue = 0x0072B2; orange = 0xD55E00; grey = 0x999999
set border 1 linecolor rgb 0x555555
set logscale x
set xtics nomirror out
set ytics nomirror scale 0
set grid xtics linetype 1 linecolor rgb 0xE4E4E4
set yrange [rows - 0.4:-0.6]
set key above left Left reverse samplen 1 maxrows 1
set tmargin at screen 1 - 60.0 / (190 + 36 * rows)
set bmargin at screen 80.0 / (190 + 36 * rows)
set multiplot

set lmargin at screen 0.19
set rmargin at screen 0.62
set xlabel "the peer's time over ours"
set xrange [(ratio_min < 0.2 ? ratio_min / 4 : 0.05):(ratio_max > 60 ? 3 * ratio_max : 180)]
# Labels are left empty, not undefined: a lone undefined one crashes gnuplot 5.4.
plot "results.csv" using "floor":0:ytic(strcol("workload")) with points pointtype "|" \
         font ",20" textcolor black title "floor", \
     "" using "ratio":0 with points pointtype 7 pointsize 1.8 linecolor rgb blue title "linclass", \
     "" using (if_slow(column("ratio"), NaN)):0 with points \
         pointtype 7 pointsize 1.8 linecolor rgb orange title "too slow", \
     "" using "ratio":0:(if_slow("", strcol("ratio"))) with labels left offset 1, 0 notitle, \
     "" using "ratio":0:(if_slow(strcol("ratio"), "")) with labels right offset -1, 0 notitle

set lmargin at screen 0.66
set rmargin at screen 0.97
unset ytics
set xlabel "peak memory (MB)"
set xrange [1:*]
plot "results.csv" using "allowed_MB":0 with points pointtype "|" font ",20" textcolor black \
         title "allowed", \
     "" using "peer_MB":0 with points pointtype 5 pointsize 1.4 linecolor rgb grey title "peer", \
     "" using "MB":0 with points pointtype 7 pointsize 1.8 linecolor rgb blue title "linclass"
unset multiplot
