set terminal svg size round(width * zoom), round(height * zoom) dynamic noenhanced \
    font "sans-serif,".(20 * zoom) linewidth zoom rounded background "white"
bold = "sans-serif Bold"
dot = 0.66
lift = 0.35
