a = "x" # c
