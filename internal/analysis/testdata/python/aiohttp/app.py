from aiohttp import ClientSession, web

routes = web.RouteTableDef()


@routes.get("/files/{name}")
async def file(req):  # route GET /files/{name}
    web.Response(text=req.query["q"])
    web.Response(text=req.query["q"], content_type="text/html")  # want xss
    return web.FileResponse("/srv/" + req.match_info["name"])  # want path-traversal


async def relay(req):  # route POST /relay
    body = await req.json()
    async with ClientSession() as session:
        await session.get(body["url"])  # want ssrf


web.Application().router.add_post("/relay", relay)
