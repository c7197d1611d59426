import helpers.shell
from flask import request
from shop import store
from shop.checks import *


def order():
    item = request.args["item"]
    helpers.shell.run(prefix="echo ", text=item)
    store.Store().find(item)
    if is_code(item):
        eval(item)
    other = request.args["other"]
    require_plain(other)
    eval(other)
