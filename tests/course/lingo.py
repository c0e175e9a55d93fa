"""Lingo, written as the handout asks."""

from random import choice

from cs21s19 import getWords


def printIntro() -> None:
    """Prints the rules."""
    print("Guess the secret word of five letters, or type QUIT.")


def getGuess(words: list[str]) -> str:
    """Asks until the answer is one of words or QUIT, and returns it."""
    guess = input("Your guess: ")
    while guess != "QUIT" and guess not in words:
        guess = input("Try another: ")
    return guess


def exactMatch(statusList: list[str], secretList: list[str]) -> None:
    """Marks the letters that are in their place."""
    for i in range(5):
        if statusList[i] == secretList[i]:
            statusList[i] = statusList[i].upper()
            secretList[i] = "."


def inexactMatch(statusList: list[str], secretList: list[str]) -> None:
    """Keeps the letters that belong elsewhere, and dashes the rest."""
    for i in range(5):
        if statusList[i] in secretList:
            secretList[secretList.index(statusList[i])] = "."
        elif statusList[i].islower():
            statusList[i] = "-"


def printStatus(guess: str, secret: str) -> None:
    """Prints the five marks of guess."""
    statusList, secretList = list(guess), list(secret)
    exactMatch(statusList, secretList)
    inexactMatch(statusList, secretList)
    print(" ".join(statusList))


def main() -> None:
    printIntro()
    words = getWords()
    secret = choice(words)
    turns = 1
    guess = getGuess(words)
    while guess not in (secret, "QUIT"):
        printStatus(guess, secret)
        turns += 1
        guess = getGuess(words)
    if guess == secret:
        print("You won! Guesses:", turns)
    else:
        print("The word was", secret)


main()
