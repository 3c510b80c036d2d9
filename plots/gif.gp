set terminal gif truecolor animate delay delay loop 0 nooptimize \
    size round(width * zoom), round(height * zoom) noenhanced \
    font family.",20" fontscale 0.75 * zoom linewidth zoom rounded background "white"
bold = family.":Bold"
dot = 1.75 * zoom
lift = 0
