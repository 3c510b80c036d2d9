# Classes differ in shape as well as in colour. The first six colours are Okabe and Ito's, which
# colour-blind readers can tell apart.
array ink[12] = [0xD55E00, 0x0072B2, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, \
                 0x332288, 0x999933, 0x882255, 0x555555, 0x44AA99, 0x8C510A]
array shape[11] = [7, 9, 5, 13, 11, 15, 6, 8, 4, 12, 10]
array heft[11] = [1, 1.15, 0.9, 1.2, 1.15, 1.1, 1, 1.15, 0.9, 1.2, 1.15]  # evens out their areas
black = 0x000000; grey = 0x666666; silver = 0xB4B4B4; white = 0xFFFFFF
blue = 0x0047D6; red = 0xD7191C
stroke = 2.6

fade(channel, depth) = int(255 - 0.13 * depth * (255 - (channel & 255)))
pale(c, depth) = (fade(c >> 16, depth) << 16) + (fade(c >> 8, depth) << 8) + fade(c, depth)

set dashtype 11 solid
set dashtype 12 (5, 4)
set dashtype 13 (1, 3.5)
set dashtype 14 (6, 3.5, 1, 3.5)
set style line 100 linecolor rgb 0xE4E4E4 linewidth 1
set border 15 front linecolor rgb 0x555555 linewidth 1.2
set tics out nomirror scale 0.45 textcolor rgb 0x333333 font ",17"
set xtics offset 0, lift
set ytics offset 0.3, 0
set key Left reverse samplen 1.6 noautotitle font ",18"
set clip two
