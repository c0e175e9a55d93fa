def countdown(n, seen):
    if n == 0:
        return  # STOP
    countdown(n - 1, seen)


countdown(900, [])
