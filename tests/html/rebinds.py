"""An unfinished Lingo, in which exactMatch rebinds the list that it should change."""

MARKUP = "</code></li></script><img src=x onerror=alert(1)>"


def printIntro():
    print("Lingo\nGuess the word.\nGood luck.")


def exactMatch(statusList, secretList):
    statusList = [letter.upper() for letter in statusList]


def getGuess(allWords):
    return int(MARKUP)
