# LaTeX sets the text, and finds the rest, a PDF, beside the file that it inputs.
set terminal cairolatex pdf input colortext size width * zoom / 96, height * zoom / 96 \
    font ",20" fontscale 0.5625 * zoom linewidth 2 * zoom dashlength 2.2 rounded background paper \
    header '\ifdefined\CurrentFilePath\graphicspath{{\CurrentFilePath/}}\fi'
bold = ""
dot = 1.25 * zoom
lift = 0.3
