import hashlib, os, random, secrets
import jwt
from Crypto.Cipher import AES, DES


def hash_password(password):
    return hashlib.md5(password.encode()).hexdigest()  # want weak-hash


def etag(body):
    return hashlib.md5(body, usedforsecurity=False).hexdigest()


def reset_token():
    token = random.getrandbits(64)  # want weak-random
    return token, secrets.token_hex(), random.SystemRandom().getrandbits(64)


def encrypt(key):
    DES.new(key)  # want weak-cipher
    AES.new(key, AES.MODE_ECB)  # want weak-cipher
    AES.new(key, AES.MODE_GCM)


def claims(token):
    jwt.decode(token, options={"verify_signature": False})  # want jwt-verification-off
    jwt.decode(token, "shop-signing-key", algorithms=["HS256"])  # want hard-coded-key
    jwt.decode(token, os.environ["KEY"], algorithms=["HS256"])
