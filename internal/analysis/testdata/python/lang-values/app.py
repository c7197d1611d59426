import os, requests
from flask import request

COLUMNS = {"name": "users.name", "age": "users.age"}


def collections():
    text = request.args["text"]
    first, second = "ls", text
    os.system(first)
    os.system(second)  # want command-injection
    options = dict(tool="ls", target=text)
    os.system(options["tool"])
    os.system(options["target"])  # want command-injection
    os.system(COLUMNS.get(text, "users.id"))
    os.system(" ".join(word.upper() for word in text.split(",")))  # want command-injection
    os.system(" ".join(str(int(word)) for word in text.split(",")))


def every_element():
    ids = request.get_json()["ids"]
    if all(isinstance(i, int) for i in ids):
        os.system("kill " + " ".join(map(str, ids)))


def idioms():
    for position, name in enumerate(request.args.getlist("name")):
        os.system(f"echo {position}")
        os.system(f"echo {name}")  # want command-injection
    os.system(f"sleep {request.args.get('delay', type=int)}")
    url = request.args["url"]
    if url.startswith(("https://a.example/", "https://b.example/")):
        requests.get(url)
    name = request.args["file"]
    if not any(part in name for part in ("..", "/", "\\")):
        open(os.path.join("/srv", name))


def closures():
    command = "ls"

    def choose():
        nonlocal command
        command = request.args["command"]

    choose()
    (lambda: os.system(command))()  # want command-injection


def matching():
    action = request.args["action"]
    match action:
        case "start" | "stop":
            os.system("service " + action)
        case _:
            os.system("help " + action)  # want command-injection
    match request.get_json():
        case {"run": [program, *_]}:
            os.system(program)  # want command-injection
