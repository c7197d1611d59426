import base64, pickle
import yaml
from flask import request


def restore():
    pickle.loads(base64.b64decode(request.cookies["cart"]))  # want unsafe-deserialization
    yaml.load(request.data, Loader=yaml.Loader)  # want unsafe-deserialization
    yaml.load(request.data)  # want unsafe-deserialization
    yaml.load(request.data, Loader=yaml.SafeLoader)
    yaml.safe_load(request.data)
    pickle.load(open("model.pickle", "rb"))
