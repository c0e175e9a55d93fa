def unused():
    return 1


print("done")
# Arguments: --line 2
