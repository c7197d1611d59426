import os
from mcp.server import Server
from mcp.server.fastmcp import FastMCP

mcp = FastMCP("git")
server = Server("files")


@mcp.tool()
def log(branch: str, count: int):  # route TOOL
    os.system(f"git log -n {count}")
    os.system(f"git log {branch}")  # want command-injection


@server.call_tool()
async def call(name, arguments):  # route TOOL
    return open(arguments["path"]).read()  # want path-traversal
