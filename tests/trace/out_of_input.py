first = input("one? ")
second = input("two? ")
# STOP
# Arguments: --input 1
