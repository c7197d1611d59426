import asyncio
import json
import os
import pickle
import socket
import socketserver
from xmlrpc.server import SimpleXMLRPCServer

import paho.mqtt.client as mqtt
import pika
import websockets
import zmq
from aiohttp import web
from discord.ext import commands
from kafka import KafkaConsumer
from slack_bolt import App
from telegram.ext import CommandHandler


class Handler(socketserver.BaseRequestHandler):
    def handle(self):
        pickle.loads(self.request.recv(4096))  # want unsafe-deserialization


class Lines(socketserver.StreamRequestHandler):
    def handle(self):
        os.system(self.rfile.readline().decode())  # want command-injection


def serve():
    server = socket.socket()
    connection, address = server.accept()
    pickle.loads(connection.recv(4096))  # want unsafe-deserialization
    os.system(f"logger {address}")


async def on_client(reader, writer):
    eval(await reader.readline())  # want code-injection


async def on_socket(connection):
    async for message in connection:
        os.system(message)  # want command-injection
    eval(await connection.recv())  # want code-injection


async def main():
    await asyncio.start_server(on_client, port=1)
    await websockets.serve(on_socket, port=2)


def on_job(channel, method, properties, body):
    os.system("render " + json.loads(body)["file"])  # want command-injection


def on_reading(client, userdata, message):
    eval(message.payload.decode())  # want code-injection


def consume():
    pika.BlockingConnection().channel().basic_consume(queue="jobs", on_message_callback=on_job)
    mqtt.Client().on_message = on_reading
    for record in KafkaConsumer("jobs"):
        pickle.loads(record.value)  # want unsafe-deserialization
    pickle.loads(zmq.Context().socket(zmq.REP).recv())  # want unsafe-deserialization


def read_log(name):
    return open("logs/" + name).read()  # want path-traversal


SimpleXMLRPCServer(("", 3)).register_function(read_log)
bot = commands.Bot()
slack = App()


@bot.command()
async def calc(ctx, expression, digits: int):
    os.system(f"seq {digits}")
    await ctx.send(eval(expression))  # want code-injection


@slack.command("/ping")
def ping(ack, command):
    os.system("ping " + command["text"])  # want command-injection


async def dig(update, bot_context):
    os.system("dig " + update.message.text)  # want command-injection


CommandHandler("dig", dig)
