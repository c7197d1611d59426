const http = require("node:http");
const { exec } = require("child_process");
const { WebSocketServer } = require("ws");

const server = http.createServer((incoming, outgoing) => {
  const url = new URL(incoming.url, "http://localhost");
  const name = url.searchParams.get("name");
  if (url.pathname === "/hello") {
    outgoing.end(`<p>${name}</p>`); // want xss
  } else if (url.pathname === "/plain") {
    outgoing.writeHead(200, { "Content-Type": "text/plain" });
    outgoing.end(name);
  } else if (url.pathname === "/go") {
    outgoing.writeHead(302, { Location: name }); // want open-redirect
  } else if (url.pathname === "/secure") {
    outgoing.writeHead(302, { Location: "https://" + incoming.headers.host + "/" });
  } else {
    let body = "";
    incoming.on("data", (chunk) => { body += chunk; });
    incoming.on("end", () => exec("echo " + body)); // want command-injection
  }
});

new WebSocketServer({ server }).on("connection", (client) => {
  client.on("message", (message) => exec(JSON.parse(message).command)); // want command-injection
});

require("socket.io")(server).on("connection", (socket) => {
  socket.on("ping-host", (data) => exec("ping " + data.host)); // want command-injection
});
