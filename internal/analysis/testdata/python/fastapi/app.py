import os
from enum import Enum
from typing import Annotated
from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import BaseModel

app = FastAPI()
app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_credentials=True)  # want cors-credentials
router = APIRouter(prefix="/jobs")


class Kind(str, Enum):
    fast = "fast"


class Job(BaseModel):
    name: str
    retries: int


def folder():
    return "/srv"


Folder = Annotated[str, Depends(folder)]


@router.post("/run")
async def run(job: Job, kind: Kind, delay: int | None = None):  # route POST /v1/jobs/run
    os.system(f"run {kind} {delay} {job.retries}")
    os.system(f"run {job.name}")  # want command-injection
    return job.name


app.include_router(router, prefix="/v1")


@app.get("/files/{name}")
def file(name: str, one: Folder, two: str = Depends(folder)):  # route GET /files/{name}
    FileResponse(one + two)
    return FileResponse("/srv/" + name)  # want path-traversal


@app.get("/hello", response_class=HTMLResponse)
async def hello(request: Request):  # route GET /hello
    return "<p>" + request.query_params["name"]  # want xss
