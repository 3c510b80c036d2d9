# For print in one ink: open and filled shapes take turns, and so do light and dark.
array ink[12] = [0x8C8C8C, 0x1E1E1E, 0x5A5A5A, 0x000000, 0x787878, 0x3C3C3C, \
                 0x969696, 0x141414, 0x646464, 0x323232, 0x828282, 0x464646]
array shape[11] = [7, 8, 5, 12, 11, 14, 6, 9, 4, 13, 10]
black = 0x000000; grey = 0x666666; silver = 0xB4B4B4; white = 0xFFFFFF
blue = 0x3C3C3C; red = 0x969696
tint = 0.13  # the share of a class's colour in its region
sequential = '(0 "#FFFFFF", 1 "#202020")'
diverging = '(0 "#FFFFFF", 1 "#000000")'
