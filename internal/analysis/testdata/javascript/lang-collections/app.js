require("express")().get("/", (req, res) => {
  const { name, ...others } = req.query;
  const record = { name, role: "guest" };
  res.write(record.role);
  res.write({ ...record }.name); // want xss
  res.write(others.title); // want xss

  const [, second] = [name, "fixed"];
  res.write(second);
  const lines = [];
  lines.push(name);
  res.write(lines.map((line) => `<li>${line}</li>`).join("")); // want xss
  res.write(["<p>"].concat(lines).join("")); // want xss

  const table = new Map();
  table.set("name", name);
  table.set("role", "guest");
  res.write(table.get("role"));
  res.write(table.get("name")); // want xss
  for (const [key, value] of Object.entries(req.query)) {
    res.write(key); // want xss
    res.write(value); // want xss
  }
  for (const key in req.query) res.write(key); // want xss
});
