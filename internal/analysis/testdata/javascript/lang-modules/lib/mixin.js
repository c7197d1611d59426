module.exports = function (Legacy) {
  Legacy.ping = (host) => require("child_process").exec("ping " + host); // want command-injection
};
