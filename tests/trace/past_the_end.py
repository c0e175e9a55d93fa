print("hello")
# Arguments: --line 30
