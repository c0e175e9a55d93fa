"""A lab whose functions are named like columns and overrides."""


def total(first, second):
    return first + second


def score(points):
    return points * 2


def comment(points):
    return "high" if points > 10 else "low"


def main():
    for first in range(8):
        points = score(total(first, 2))
        print(points, comment(points))


main()
