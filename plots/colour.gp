# Classes differ in shape as well as in colour. The first six colours are Okabe and Ito's, which
# colour-blind readers can tell apart.
array ink[12] = [0xD55E00, 0x0072B2, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, \
                 0x332288, 0x999933, 0x882255, 0x555555, 0x44AA99, 0x8C510A]
array shape[11] = [7, 9, 5, 13, 11, 15, 6, 8, 4, 12, 10]
black = 0x000000; grey = 0x666666; silver = 0xB4B4B4; white = 0xFFFFFF
blue = 0x0047D6; red = 0xD7191C
tint = 0.13  # the share of a class's colour in its region
sequential = '(0 "#FFFFFF", 1 "#C6DBEF", 2 "#6BAED6", 3 "#2171B5", 4 "#08306B")'
diverging = '(0 "#8F3200", 1 "#F0914B", 2 "#FAFAFA", 3 "#5AA5D6", 4 "#05406E")'
