x = 1
return x  # STOP
