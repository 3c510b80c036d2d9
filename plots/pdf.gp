set terminal pdfcairo size width * zoom / 96, height * zoom / 96 noenhanced \
    font family.",20" fontscale 0.5625 * zoom linewidth 1.5 * zoom dashlength 2.2 rounded \
    background paper
bold = family." Bold"
dot = 1.25 * zoom
lift = 0.3
