import os


def water(name, litres, user):  # route POST /plants/{name}
    os.system("water " + name)  # want command-injection/high
    os.system("water " + litres + user)


def search(text):  # route GET /plants
    os.system("grep " + text)  # want command-injection/high
