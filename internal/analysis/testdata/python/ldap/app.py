import ldap, ldap3
from ldap3.utils.conv import escape_filter_chars
from flask import request


def find():
    uid = request.args["uid"]
    ldap.initialize("ldap://directory").search_s("dc=shop", ldap.SCOPE_SUBTREE, f"(uid={uid})")  # want ldap-injection
    connection = ldap3.Connection("directory")
    connection.search("dc=shop", f"(uid={uid})")  # want ldap-injection
    connection.search("dc=shop", f"(uid={escape_filter_chars(uid)})")
