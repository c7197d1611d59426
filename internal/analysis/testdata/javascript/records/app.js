const app = require("express")();
const mongoose = require("mongoose");

const Report = mongoose.model("Report", { formula: String, title: String });

app.post("/reports", async (req, res) => {
  await Report.create({ formula: String(req.body.formula), title: "Untitled" });
  await Report.create(req.body); // want mass-assignment
});

app.get("/reports", async (req, res) => {
  try {
    const reports = await Report.find({}).lean();
    res.send(reports[0]);
    for (const report of reports) {
      eval(report.title);
      eval(report.formula); // want code-injection
    }
  } catch (error) {
    console.error(error.stack);
    res.json({ message: "failed", detail: error.stack }); // want data-exposure
  }
});
