def outer(zebra, *more, keyed=2):
    middle = 3

    def inner(b, a):
        """Nothing may come before this."""
        return middle  # STOP

    return inner(4, 5)


outer(1)
