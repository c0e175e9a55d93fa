print("# STOP")  # The game will stop here, nonSTOP.
