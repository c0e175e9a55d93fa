class Node:
    def __init__(self, value, rest):
        self.value = value
        self.rest = rest

    def __repr__(self):
        raise SystemExit("the tracer ran the program's own code")


def main():
    row = [0, 0]
    grid = [row, row, [1, (2, 3)]]
    itself = [1]
    itself.append(itself)
    table = {"row": row, (1, 2): {3}}
    ring = Node(1, Node(2, None))
    ring.rest.rest = ring
    return []  # STOP


main()
