array heft[11] = [1, 1.15, 0.9, 1.2, 1.15, 1.1, 1, 1.15, 0.9, 1.2, 1.15]  # evens out shapes' areas
stroke = 2.6
veil = 0x60000000  # the transparency of points in a crowd

# A share of colour c on the paper.
blend(c, share, bits) = int((1 - share) * ((white >> bits) & 255) + share * ((c >> bits) & 255) + 0.01) << bits
mix(c, share) = blend(c, share, 16) + blend(c, share, 8) + blend(c, share, 0)
pale(c, depth) = mix(c, tint * depth)

set dashtype 11 solid
set dashtype 12 (5, 4)
set dashtype 13 (1, 3.5)
set dashtype 14 (6, 3.5, 1, 3.5)
set style line 100 linecolor rgb mix(black, 0.11) linewidth 1
set border 15 front linecolor rgb mix(black, 0.67) linewidth 1.2
set tics out nomirror scale 0.45 textcolor rgb mix(black, 0.8) font ",17"
set xtics offset 0, lift
set ytics offset 0.3, 0
set key Left reverse samplen 1.6 noautotitle textcolor rgb black font ",18"
set clip two
