import urllib.request
from urllib.parse import quote, urlparse
import httpx, requests
from flask import request


async def fetch():
    url = request.args["url"]
    requests.get(url)  # want ssrf
    requests.Session().request("GET", url=url)  # want ssrf
    urllib.request.urlopen(urllib.request.Request(url))  # want ssrf
    async with httpx.AsyncClient() as client:
        await client.get(url)  # want ssrf
    requests.get("https://api.example.com/search", params={"q": url})
    requests.get("https://api.example.com/search?q=" + quote(url))
    if urlparse(url).hostname in ("example.com", "cdn.example.com"):
        requests.get(url)


def status():
    requests.get("https://example.com", verify=False)  # want tls-verification-off
    requests.get("https://example.com", verify="/etc/ssl/ca.pem")
