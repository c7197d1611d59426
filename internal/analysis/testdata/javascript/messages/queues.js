const { exec } = require("child_process");
const amqp = require("amqplib");
const { Kafka } = require("kafkajs");
const mqtt = require("mqtt");

async function start() {
  const channel = await (await amqp.connect("amqp://broker")).createChannel();
  channel.consume("jobs", (message) => {
    exec("render " + JSON.parse(message.content.toString()).file); // want command-injection
  });
  const consumer = new Kafka({}).consumer({ groupId: "a" });
  await consumer.run({
    eachMessage: async ({ topic, message }) => {
      exec("notify " + topic);
      eval(message.value.toString()); // want code-injection
    },
  });
}
mqtt.connect("mqtt://broker").on("message", (topic, payload) => exec("relay " + payload)); // want command-injection
