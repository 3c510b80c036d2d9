# True colour blends, but is dithered on saving, which makes frames flicker and files large.
colours = frames > 1 ? "notruecolor" : "truecolor"
set terminal gif @colours animate delay delay loop 0 nooptimize \
    size int(width * zoom + 0.5), int(height * zoom + 0.5) noenhanced \
    font family.",20" fontscale 0.75 * zoom linewidth zoom rounded background paper
bold = family.":Bold"
dot = 1.75 * zoom
lift = 0
