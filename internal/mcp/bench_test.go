package mcp

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice/sluice/internal/repo"
)

// These measure the built command over stdio, as a client sees it.

func serverCommand(b *testing.B, binary, root string) *exec.Cmd {
	cmd := exec.Command(binary, "mcp", "--offline", "--root", root)
	cmd.Env = environment(b)
	return cmd
}

func reportTimes(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}

// BenchmarkInitialize times from the start of the process to its answer.
func BenchmarkInitialize(b *testing.B) {
	binary, root := build(b), b.TempDir()
	var times []time.Duration
	for b.Loop() {
		cmd := serverCommand(b, binary, root)
		cmd.Stdin = strings.NewReader(initialize + "\n")
		out, start := bufio.NewReader(must(cmd.StdoutPipe())), time.Now()
		if err := cmd.Start(); err != nil {
			b.Fatal(err)
		}
		line, _ := out.ReadString('\n')
		times = append(times, time.Since(start))
		if err := cmd.Wait(); err != nil || !strings.Contains(line, "serverInfo") {
			b.Fatal(err, line)
		}
	}
	reportTimes(b, times)
}

// BenchmarkVerify times verify_code_security after each edit of a file, in a server that has verified once.
// SLUICE_BENCH_FILES lists the files, as PATH does. Each is edited in a clone of its git repository.
func BenchmarkVerify(b *testing.B) {
	names := filepath.SplitList(os.Getenv("SLUICE_BENCH_FILES"))
	if len(names) == 0 {
		b.Skip("set SLUICE_BENCH_FILES to a source file in a git repository")
	}
	binary := build(b)
	for _, name := range names {
		original := must(repo.Open(b.Context(), []string{name}))
		defer original.Close()
		path := original.Targets[0].Path
		b.Run(filepath.Base(original.Root)+"/"+path, func(b *testing.B) {
			root := b.TempDir()
			git(b, root, "clone", "-q", original.Root, ".")
			text := string(must(original.ReadBytes(path)))
			cmd := serverCommand(b, binary, root)
			c := connectBy(b, &sdk.CommandTransport{Command: cmd}, nil, "")
			var times []time.Duration
			verify := func() {
				text += "\n"
				write(b, root, files{path: text})
				start := time.Now()
				r := c.call("verify_code_security", nil)
				times = append(times, time.Since(start))
				r.is("status", "completed", "files.0", path)
			}
			verify()
			for b.Loop() {
				verify()
			}
			c.Close()
			reportTimes(b, times[1:])
			b.ReportMetric(times[0].Seconds()*1000, "cold-ms")
		})
	}
}

// BenchmarkMemory reports the server's resident memory over 1,000 calls, as the mean of the second hundred and of the last.
func BenchmarkMemory(b *testing.B) {
	binary, root := build(b), repositoryOf(b, shop)
	for b.Loop() {
		cmd := serverCommand(b, binary, root)
		c := connectBy(b, &sdk.CommandTransport{Command: cmd}, nil, "")
		var megabytes [10]float64
		for round := range 100 {
			write(b, root, files{"data/items.py": shop["data/items.py"] + fmt.Sprintf("\ndef f%d():\n    return %[1]d\n", round)})
			c.call("verify_code_security", nil).is("result", "blocked")
			c.call("verify_code_security", `{"files": ["util.py"]}`).is("result", "passed")
			c.call("scan_repository", `{"review": "agent"}`).is("result", "blocked")
			c.call("get_summary", nil).is("result", "blocked")
			c.call("perform_threat_model", nil).is("entry_point_count", "1")
			c.submit(c.call("next_task", nil).get("task.id"), "{}").fails(answerRejected, "")
			c.call("lightweight_security_review", `{"component_ids": ["sql-database"]}`).has("threats", "CWE-89")
			c.call("get_findings", `{"limit": 0}`).fails(invalidArguments, "limit")
			c.call("get_findings", nil).is("total", "1")
			resident := must(exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(cmd.Process.Pid)).Output())
			megabytes[round/10] += must(strconv.ParseFloat(strings.TrimSpace(string(resident)), 64)) / 1024 / 10
		}
		b.Logf("MB by hundred calls: %.0f", megabytes)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(megabytes[1], "early-MB")
		b.ReportMetric(megabytes[9], "late-MB")
	}
}
