for n in range(3):
    n = n + 1
# Arguments: --line 2 --time 4
