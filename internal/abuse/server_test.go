//go:build linux && !race

package abuse

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice/internal/testkit"
)

func TestAParserThatDiesNeitherEndsTheServerNorPasses(t *testing.T) {
	t.Parallel()
	u := newUser(t, views(1, 1))
	u.write(map[string]string{"a.rb": deadlyRuby()})
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	session := testkit.Must(client.Connect(t.Context(), &mcp.CommandTransport{Command: u.limited(capped, "mcp")}, nil))
	defer session.Close()
	verify := func(file string, want ...string) {
		t.Helper()
		result := testkit.Must(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "verify_code_security", Arguments: map[string]any{"files": []string{file}}}))
		answer := string(testkit.Must(json.Marshal(result.StructuredContent)))
		for _, text := range want {
			if !strings.Contains(answer, text) {
				t.Errorf("the answer for %s lacks %s: %.2000s", file, text, answer)
			}
		}
	}
	verify("a.rb", `"result":"incomplete"`, "crashed or ran out of memory")
	u.write(map[string]string{"a.rb": "puts 1\n"})
	verify("a.rb", `"result":"passed"`)
	verify("part0/views.py", `"result":"blocked"`)
}
