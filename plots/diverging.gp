set palette defined (0 "#8F3200", 1 "#F0914B", 2 "#FAFAFA", 3 "#5AA5D6", 4 "#05406E")
