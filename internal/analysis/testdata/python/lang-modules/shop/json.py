def loads(text):
    return "constant"
