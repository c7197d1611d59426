import axios from "axios";
import express from "express";
import got from "got";
import https from "node:https";

const api = axios.create({ timeout: 1000 });
const allowed = ["images.example", "cdn.example"];

express().get("/preview", async (req, res) => {
  const { url } = req.query;
  await fetch(url); // want ssrf
  await api.get(url); // want ssrf
  await axios({ method: "get", url }); // want ssrf
  await got("https://api.example" + url); // want ssrf
  await axios.get("https://api.example/search?q=" + url);
  await axios.post("https://api.example/links", { url });
  https.get({ hostname: url }); // want ssrf
  const { pathname, search } = new URL(url);
  await fetch("https://api.example" + pathname + search);
  await fetch(new URLSearchParams(search).get("target")); // want ssrf
  if (!allowed.includes(new URL(url).hostname)) return res.sendStatus(400);
  await fetch(url);
});

new https.Agent({ rejectUnauthorized: false }); // want tls-verification-off
new https.Agent({ rejectUnauthorized: true });
process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"; // want tls-verification-off
