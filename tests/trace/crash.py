print("starting")
print([][0])
# STOP
