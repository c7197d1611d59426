const { exec } = require("child_process");
const dgram = require("dgram");
const fs = require("fs");
const net = require("net");
const grpc = require("@grpc/grpc-js");
const { WebSocketServer } = require("ws");

net.createServer((socket) => {
  socket.on("data", (line) => exec("lookup " + line.toString())); // want command-injection
});
const udp = dgram.createSocket("udp4");
udp.on("message", (packet) => fs.readFileSync("/srv/tftp/" + packet.toString())); // want path-traversal

new WebSocketServer({ port: 1 }).on("connection", (client) => {
  client.onmessage = (event) => eval(event.data); // want code-injection
});

const app = require("express")();
require("express-ws")(app);
app.ws("/shell", (ws, req) => {
  ws.on("message", (text) => exec(text)); // want command-injection
  exec("cd " + req.query.folder); // want command-injection
});

const io = require("socket.io")(3000);
io.of("/admin").on("connection", (socket) => {
  socket.on("tail", ({ file }, done) => done(fs.readFileSync(file))); // want path-traversal
});

function getReport(call, callback) {
  callback(null, { text: fs.readFileSync("reports/" + call.request.name) }); // want path-traversal
}
new grpc.Server().addService({}, { getReport });
