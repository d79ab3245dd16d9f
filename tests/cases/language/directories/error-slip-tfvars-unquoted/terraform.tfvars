
a = prod
