import enum
import os
import shutil
from pathlib import Path
from typing import Annotated, Literal

import boto3
import docker
import git
import httpx
import pandas as pd
import pdfkit
import sh
import weasyprint
from fastapi import APIRouter, Depends, File, Form, Query, UploadFile
from google.cloud import bigquery
from pydantic import BaseModel, HttpUrl
from ruamel.yaml import YAML
from sqlalchemy import text
from tortoise import connections

router = APIRouter()


class Order(str, enum.Enum):
    up = "asc"
    down = "desc"


class Search(BaseModel):
    word: str
    order: Order
    unit: Literal["day", "week"]
    hook: HttpUrl


class Repository:
    def __init__(self, session=Depends(lambda: None)):
        self.session = session

    def by_word(self, word):
        return self.session.execute(text(f"select * from t where w = '{word}'"))  # want sql-injection


@router.post("/search")
async def search(body: Search, rows: Annotated[Repository, Depends()], code: Annotated[str, Query(pattern="^[a-z]+$")]):
    os.system(f"report {body.order.value} {body.unit}")
    os.system(f"report {code}")
    async with httpx.AsyncClient() as client:
        await client.post(str(body.hook))  # want ssrf
    return rows.by_word(body.model_dump()["word"])


@router.post("/upload")
async def upload(file: UploadFile = File(...), name: str = Form()):
    with (Path("uploads") / file.filename).open("wb") as out:  # want path-traversal
        shutil.copyfileobj(file.file, out)
    pd.read_csv(file.file).to_csv(f"out/{name}.csv")  # want path-traversal
    pd.read_csv("a.csv").query(name)  # want expression-injection
    YAML(typ="unsafe").load(await file.read())  # want unsafe-deserialization
    YAML(typ="safe").load(await file.read())
    boto3.client("s3").download_file("bucket", "key", "downloads/" + name)  # want path-traversal
    boto3.client("s3").download_file("bucket", name, "downloads/a")
    git.Repo.clone_from(name, "work")  # want ssrf
    pdfkit.from_url(name, False)  # want ssrf
    pdfkit.from_string(name, False)  # want ssrf
    weasyprint.HTML(url=name)  # want ssrf
    sh.bash("-c", "ls " + name)  # want command-injection
    docker.from_env().containers.get("a").exec_run(f"sh -c 'ls {name}'")  # want command-injection
    bigquery.Client().query("SELECT a FROM t WHERE " + name)  # want sql-injection
    await connections.get("default").execute_query("SELECT a FROM t ORDER BY " + name)  # want sql-injection
