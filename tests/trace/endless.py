n = 0
while n < 10**8:
    n = n + 1
# STOP
