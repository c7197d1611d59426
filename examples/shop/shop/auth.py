import functools
from urllib.parse import urljoin, urlparse

from flask import abort, session

SITE = "https://shop.example"


def login_required(view):
    @functools.wraps(view)
    def guarded(*args, **kwargs):
        if "customer" not in session:
            abort(401)
        return view(*args, **kwargs)

    return guarded


def is_local(target):
    return "\\" not in target and urlparse(urljoin(SITE, target)).netloc == "shop.example"
