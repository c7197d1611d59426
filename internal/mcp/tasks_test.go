package mcp

import (
	"strings"
	"testing"
)

// The answers are scripted, so this tests the plumbing and no judgement.
const (
	hunted = `{"examined": [], "unfinished": "", "specs": [], "findings": [{"title": "A coupon can credit any amount", "explanation": "The caller picks the amount.",
		"recommendation": "Look the amount up.", "cwe": 841, "severity": "high", "confidence": "high", "trace": [
		{"file": "shop.py", "line": 13, "quote": "amount = int(request.args[\"amount\"])", "note": "the caller picks it"},
		{"file": "shop.py", "line": 14, "quote": "wallet.credit(amount)", "note": "it is credited"}]}]}`
	exploitable = `{"verdict": "exploitable", "confidence": 0.9, "reason": "Nothing binds it.", "evidence": [{"file": "shop.py", "line": 8, "quote": "db.execute("}]}`
	wallet      = `import sqlite3
from flask import Flask, request
app = Flask(__name__)
db = sqlite3.connect("shop.db")

@app.route("/search")
def search():
    db.execute("select * from items where name = " + request.args["name"])
    return "ok"

@app.route("/coupon")
def coupon():
    amount = int(request.args["amount"])
    wallet.credit(amount)
    return "ok"
`
)

func (c *client) submit(id, answer string) reply {
	c.Helper()
	return c.call("submit_task", `{"task_id": "`+id+`", "answer": `+answer+`}`)
}

func TestWholeReview(t *testing.T) {
	c := connect(t, serverFor(t, repositoryOf(t, files{"shop.py": wallet})))
	c.call("next_task", nil).is("task", "").has("next", "No task is left")
	c.call("scan_repository", `{"review": "agent"}`).is("status", "incomplete").has("next", "next_task").lacks("sluice task")

	hunt := c.call("next_task", `{"agent": "ann"}`).is("task.kind", "hunt", "free", "1").has("task.text", "wallet.credit").lacks("sluice task").get("task.id")
	judge := c.call("next_task", `{"agent": "bob"}`).is("task.kind", "judge").get("task.id")
	c.call("next_task", `{"agent": "ann"}`).is("task", "", "held.0", hunt).has("next", "No task is free")

	c.submit(judge, strings.Replace(exploitable, "db.execute(", "invented()", 1)).fails(answerRejected, "does not hold the quoted text")
	c.submit(judge, exploitable).is("verdict", "exploitable")
	c.submit(judge, exploitable).fails(notFound, "answered already")
	c.call("submit_task", map[string]any{"task_id": hunt, "answer": hunted}).is("findings_kept", "1").has("next", "No task is left")

	c.call("scan_repository", `{"review": "agent"}`).is("status", "completed", "counts.findings", "2", "unchecked", "")
	c.call("get_findings", nil).has("findings", "A coupon can credit any amount").has("findings", "Nothing binds it")
}

func TestLongAndStaleTasks(t *testing.T) {
	root := repositoryOf(t, files{"shop.py": wallet, "long.rs": strings.Repeat("let total = add(total, step, request);\n", 450)})
	c := connect(t, serverFor(t, root))
	c.call("scan_repository", `{"review": "agent"}`)
	id := c.call("next_task", nil).is("task.page", "1", "task.pages", "2").has("next", "page 2").lacks("End of task").get("task.id")
	c.call("next_task", map[string]any{"task_id": id, "page": 2}).is("taken", "1").has("task.text", "End of task")
	c.call("next_task", map[string]any{"task_id": id, "page": 3}).fails(invalidArguments, "last page is 2")
	write(t, root, files{"shop.py": "", "long.rs": ""})
	c.submit(id, hunted).fails(taskWithdrawn, "changed")
}
