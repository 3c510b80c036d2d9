set terminal pngcairo size int(width * zoom + 0.5), int(height * zoom + 0.5) noenhanced \
    font family.",20" fontscale 0.75 * zoom linewidth zoom dashlength 2.4 rounded background paper
bold = family." Bold"
dot = 1.55 * zoom
lift = 0.3
