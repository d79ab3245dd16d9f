l = []
n = "x"
undeclared = 1
