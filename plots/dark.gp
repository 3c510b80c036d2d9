# For dark slides. Black is the colour of type and white that of the paper, so here they swap.
array ink[12] = [0xFF8C3A, 0x56B4E9, 0x2FD0A0, 0xE89BC8, 0xF0E442, 0xB8E2FA, \
                 0xA394F5, 0xC4C45A, 0xF2668B, 0xBBBBBB, 0x7FE0CF, 0xCFA068]
array shape[11] = [7, 9, 5, 13, 11, 15, 6, 8, 4, 12, 10]
black = 0xF2F2F2; grey = 0xB0B4BA; silver = 0x6A6F77; white = 0x16181D
blue = 0x6FA8FF; red = 0xFF6B6B
tint = 0.17  # the share of a class's colour in its region
sequential = '(0 "#16181D", 1 "#173F66", 2 "#2C74B0", 3 "#86BFE6", 4 "#E3F1FB")'
diverging = '(0 "#FFC79B", 1 "#C4601A", 2 "#1E2127", 3 "#2C7FBF", 4 "#B8E2FA")'
