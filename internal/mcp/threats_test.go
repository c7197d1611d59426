package mcp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/threat"
)

func TestLightweightReview(t *testing.T) {
	root := folderOf(t, shop)
	c := connect(t, serverFor(t, root))
	ids := threat.Builtin().Components()
	c.call("lightweight_security_review", `{"task": "Let users upload an avatar"}`).
		is("total", fmt.Sprint(len(ids)), "next_offset", "", "threats", "").has("suggested", "file-upload")
	c.call("lightweight_security_review", `{"component_ids": ["file-uplod"]}`).fails(invalidArguments, "file-upload")

	// Each page has the countermeasures of its own threats, and together they have every threat.
	want, seen := must(threat.Builtin().Review([]string{"file-upload", "sql-database", "archives"})), 0
	for offset := "0"; offset != ""; {
		r := c.call("lightweight_security_review", `{"component_ids": ["file-upload", "sql-database", "archives"], "limit": 4, "offset": `+offset+`}`)
		r.is("risk_level", want.Risk.String())
		for i := 0; r.get(fmt.Sprint("threats.", i)) != ""; i, seen = i+1, seen+1 {
			r.is(fmt.Sprintf("threats.%d.id", i), want.Threats[seen].ID)
			for _, id := range want.Threats[seen].Countermeasures {
				r.has("countermeasures", `"id":"`+id+`"`)
			}
		}
		offset = r.get("next_offset")
	}
	if seen != len(want.Threats) {
		t.Errorf("%d of %d threats", seen, len(want.Threats))
	}

	write(t, root, files{".sluice/threats/own.yaml": "components:\n  - {id: coupons, title: Coupons, when: The code redeems a coupon.}\nthreats: 7\n"})
	c.call("lightweight_security_review", nil).fails(couldNotRun, "own.yaml:3")
}

func TestChecklist(t *testing.T) {
	c := connect(t, serverFor(t, repositoryOf(t, shop)))
	r := c.call("verify_code_security", `{"files": ["data/items.py"], "component_ids": ["file-upload", "sql-database"]}`)
	r.is("checklist.checks.0.findings.0", r.get("findings.0.id"), "checklist.suggested", "")
	c.call("verify_code_security", `{"files": ["data/items.py"], "component_ids": ["file-upload", "sql-database"], "checklist_offset": 1}`).
		is("checklist.checks.0.id", r.get("checklist.checks.1.id"))
	c.call("verify_code_security", `{"files": ["data/items.py"]}`).is("checklist.suggested", "true").has("checklist.components", "sql-database")
	c.call("verify_code_security", `{"files": ["util.py"], "component_ids": ["sql-databse"]}`).fails(invalidArguments, "sql-database")
}

func TestThreatModel(t *testing.T) {
	root := repositoryOf(t, shop)
	c := connect(t, serverFor(t, root))
	c.call("perform_threat_model", nil).is("entry_points.0.route", "/search").has("threats", `"status":"found"`).has("components", "sql-database")
	c.call("perform_threat_model", `{"part": "entry_points"}`).is("total", "1", "threats", "")
	c.call("perform_threat_model", `{"component_ids": ["nothing"]}`).fails(invalidArguments, "nothing")
	name := filepath.Join(root, threat.File)
	if _, err := os.Stat(name); err == nil {
		t.Fatal("the model was written")
	}

	write(t, root, files{threat.File: "We accept this risk.\n"})
	c.call("update_threat_model_file", nil).is("action", "updated", "path", name, "kept_lines", "1")
	c.call("update_threat_model_file", nil).is("action", "unchanged")
	if text := string(must(os.ReadFile(name))); !strings.Contains(text, "We accept this risk.") || !strings.Contains(text, "/search") {
		t.Errorf("the file holds %s", text)
	}

	// A root that is part of a repository gets a file of its own.
	web := filepath.Join(root, "web")
	connect(t, serverFor(t, web)).call("update_threat_model_file", nil).is("action", "created", "path", filepath.Join(web, threat.File))

	write(t, root, files{"main.rs": "fn main() {}\n"})
	c.call("perform_threat_model", nil).has("unchecked", "Rust")
}

func TestAThreatModelOfNothingHasNoRiskLevel(t *testing.T) {
	c := connect(t, serverFor(t, folderOf(t, files{"util.py": shop["util.py"]})))
	c.call("perform_threat_model", nil).is("risk_level", "").has("unchecked", "No component")
}

func TestTheThreatModelStaysOutOfHiddenFolders(t *testing.T) {
	root := repositoryOf(t, shop)
	write(t, root, files{".claude/commands/a.md": "Hello\n"})
	git(t, root, "worktree", "add", "-q", "--detach", ".claude/worktrees/a")
	c := connect(t, serverFor(t, root))
	for _, folder := range []string{".git", ".claude/commands"} {
		c.call("update_threat_model_file", map[string]any{"path": folder}).fails(invalidArguments, "hidden folder")
	}
	c.call("update_threat_model_file", `{"path": ".claude/worktrees/a"}`).is("action", "created")
}
