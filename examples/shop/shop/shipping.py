from urllib.parse import quote

import requests

CARRIER = "https://api.carrier.example"


def ping(url):
    return requests.get(url, timeout=5).ok


def track(parcel):
    return requests.get(f"{CARRIER}/parcels?number={quote(parcel)}", timeout=5).json()
