import os


def run(text, prefix=""):
    os.system(prefix + text)  # want command-injection
