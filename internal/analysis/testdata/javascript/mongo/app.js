const app = require("express")();
const mongoose = require("mongoose");
const { MongoClient, ObjectId } = require("mongodb");

const User = mongoose.model("User", new mongoose.Schema({}));
const notes = new MongoClient("").db().collection("notes");

app.post("/reset/:id", async (req, res) => {
  const { token } = req.body;
  await User.findOne({ token }); // want nosql-injection
  await User.findOne({ token: String(token) });
  await User.findOne({ token: token.toString() });
  await User.findOne({ token: { $eq: token } });
  await User.findOne({ name: req.params.id });
  await User.updateOne({ _id: new ObjectId(req.body.id) }, { $set: { token } });
  await notes.find({ $where: "this.owner == " + req.params.id }); // want nosql-injection
  if (typeof token !== "string") return res.sendStatus(400);
  await User.findOne({ token });
});
