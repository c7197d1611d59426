const { exec } = require("child_process");
const { App } = require("@slack/bolt");
const { Client } = require("discord.js");
const { Telegraf } = require("telegraf");

new App({}).command("/ping", async ({ command }) => exec("ping " + command.text)); // want command-injection
new Client({}).on("messageCreate", (message) => eval(message.content.slice(5))); // want code-injection
new Telegraf("").command("dig", (update) => exec("dig " + update.message.text)); // want command-injection
