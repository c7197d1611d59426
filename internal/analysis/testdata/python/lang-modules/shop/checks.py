import re

CODE = re.compile(r"^[a-z]+$")


def is_code(text):
    return CODE.match(text) is not None


def require_plain(text):
    if not re.fullmatch(r"\d+", text):
        raise ValueError("not a number")
