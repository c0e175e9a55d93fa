from math import *

words = ["word%d" % n for n in range(5000)]
text = "ha" * 5000
big = 10**100
huge = 10**20000
puzzle = list("a stitch in time saves nine")
odd = "\x1b[2J\n</svg>"
for n in range(40):
    print("line", n)
# STOP
