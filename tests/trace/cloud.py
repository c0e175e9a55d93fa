def exactMatch(statusList, secretList):
    for i in [2, 3]:
        statusList[i] = statusList[i].upper()
        secretList[i] = "."
    # DRAW STACK


def printStatus(guess, secret):
    statusList = list(guess)
    secretList = list(secret)
    exactMatch(statusList, secretList)


def main():
    secret = "ghoul"
    guess = input("Enter a 5 letter word: ")
    printStatus(guess, secret)


main()
# Arguments: --input cloud
