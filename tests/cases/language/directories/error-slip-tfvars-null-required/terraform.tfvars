
a = null
