set terminal svg size int(width * zoom + 0.5), int(height * zoom + 0.5) fixed noenhanced \
    font family.",20" fontscale zoom linewidth zoom dashlength 1.3 rounded background paper
bold = family." Bold"
dot = 0.66
lift = 0.5
