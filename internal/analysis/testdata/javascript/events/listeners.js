const { exec } = require("child_process");
const bus = require("./bus");

bus.on("convert", (job) => exec(`convert ${job.file} out.png`)); // want command-injection
bus.on("cleanup", (folder) => exec(`rm -r ${folder}`));
