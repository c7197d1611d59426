import os
import sqlite3
import subprocess

import anthropic
from agents import function_tool
from fastapi import FastAPI
from langchain_community.document_loaders import PyPDFLoader, WebBaseLoader
from langchain_community.vectorstores import FAISS
from langchain_core.prompts import PromptTemplate
from langchain_core.tools import BaseTool, tool
from langchain_experimental.utilities import PythonREPL
from langchain_openai import ChatOpenAI
from openai import OpenAI

app = FastAPI()
client = OpenAI()


@tool
def grep(word: str, limit: int):
    os.system(f"head -n {limit} notes")
    return subprocess.check_output(f"grep {word} notes", shell=True)  # want command-injection


@function_tool
def read(name: str):
    return open(name).read()  # want path-traversal


class Dig(BaseTool):
    def _run(self, host: str):
        os.system("dig " + host)  # want command-injection


@app.post("/ask")
def ask(question: str, url: str):
    answer = client.chat.completions.create(messages=[{"role": "user", "content": question}])
    sqlite3.connect("db").execute(answer.choices[0].message.content)  # want sql-injection
    exec(anthropic.Anthropic().messages.create(messages=[{"content": question}]).content[0].text)  # want code-injection
    PythonREPL().run(ChatOpenAI().invoke(question).content)  # want code-injection
    exec(client.chat.completions.create(user=question, messages=[{"content": "Greet."}]).choices[0].message.content)
    WebBaseLoader(url).load()  # want ssrf
    PyPDFLoader("papers/" + url).load()  # want path-traversal
    PromptTemplate.from_template(question, template_format="jinja2")  # want template-injection
    PromptTemplate.from_template(question)
    FAISS.load_local(url, None, allow_dangerous_deserialization=True)  # want unsafe-deserialization
