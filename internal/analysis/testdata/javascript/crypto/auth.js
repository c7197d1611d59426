const crypto = require("crypto");
const jwt = require("jsonwebtoken");

exports.hashPassword = (password) => crypto.createHash("md5").update(password).digest("hex"); // want weak-hash
exports.checksum = (data) => crypto.createHash("sha256").update(data).digest("hex");
exports.resetToken = () => Math.random().toString(36); // want weak-random
exports.encrypt = (key) => crypto.createCipheriv("aes-128-ecb", key, null); // want weak-cipher
exports.seal = (key, iv) => crypto.createCipheriv("aes-256-gcm", key, iv);
exports.sign = (user) => jwt.sign(user, "orange-teapot-71"); // want hard-coded-key
exports.signSafely = (user) => jwt.sign(user, process.env.JWT_KEY);
exports.verify = (token, key) => jwt.verify(token, key, { algorithms: ["HS256", "none"] }); // want jwt-verification-off
