package llm_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/llm/llmtest"
)

// The server bills the worst that it could: a token for each byte, written to the cache, and all the output allowed.
func TestParallelAgentsNeverPassALimit(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{Delay: time.Millisecond}, func(r llmtest.Request) llmtest.Reply {
		return llmtest.Reply{Text: "{}", Usage: &llm.Usage{CacheWrite: len(r.System + r.First()), Output: r.MaxOutput}}
	})
	rapid.Check(t, func(rt *rapid.T) {
		limits := llm.Limits{USD: rapid.Float64Range(0.01, 2).Draw(rt, "dollars"), Tokens: rapid.IntRange(0, 200_000).Draw(rt, "tokens")}
		text := code(rapid.IntRange(1, 100).Draw(rt, "lines"))
		settings := server.Settings(llmtest.Messages)
		settings.Price = &llm.Price{Input: 2, Output: 10, CacheWrite: 2.5}
		budget := llm.NewBudget(limits)
		client := connect(t, settings, budget)
		defer client.Close()
		var agents sync.WaitGroup
		for range rapid.IntRange(1, 8).Draw(rt, "agents") {
			agents.Go(func() {
				var err error
				for err == nil {
					_, err = ask(t, client, text)
				}
				if !llm.KindOf(err).Limit() {
					t.Error(err)
				}
			})
		}
		agents.Wait()
		spend := budget.Spend()
		if spend.USD > limits.USD || limits.Tokens > 0 && spend.Usage.Total() > limits.Tokens {
			rt.Fatalf("spent %+v", spend)
		}
		// Nor do they stop early: what is left would not pay for the prompt and a short reply.
		if limits.USD-spend.USD > 0.025 && (limits.Tokens == 0 || limits.Tokens-spend.Usage.Total() > 6000) {
			rt.Fatalf("stopped at %+v", spend)
		}
	})
}

func TestReplyCutByTheBudgetIsALimit(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Say(strings.Repeat("word ", 5000))))
	reply, err := ask(t, server.Connect(llmtest.Chat, llm.Limits{Tokens: 4000}), "Hi")
	wantFailure(t, err, llm.TokenLimit, "--max-tokens")
	if total := reply.Usage.Total(); total == 0 || total > 4000 {
		t.Errorf("used %d tokens", total)
	}
}

func TestLostCallsCountAndRefusedOnesDoNot(t *testing.T) {
	for status, wantLost := range map[int]bool{200: true, 503: false} {
		server := llmtest.Start(t, llmtest.Options{Models: []string{"claude-sonnet-5"}}, llmtest.InOrder(llmtest.Fail(status, "error", "down")))
		budget := llm.NewBudget(llm.Limits{USD: 0.17})
		_, err := ask(t, connect(t, server.Settings(llmtest.Chat), budget), "Hi")
		if spend := budget.Spend(); llm.KindOf(err).Limit() != wantLost || (spend.DoubtfulUSD > 0) != wantLost || spend.USD != 0 {
			t.Errorf("status %d: %+v, %v", status, spend, err)
		}
	}
}

func TestServerThatBillsMoreThanWasSent(t *testing.T) {
	server := llmtest.Start(t, llmtest.Options{}, llmtest.InOrder(llmtest.Reply{Text: "ok", Usage: &llm.Usage{Input: 30_000, Output: 1}}))
	budget := llm.NewBudget(llm.Limits{Tokens: 100_000})
	client := connect(t, server.Settings(llmtest.Chat), budget)
	var err error
	for err == nil {
		_, err = ask(t, client, "Hi")
	}
	if spend := budget.Spend(); spend.Calls != 3 {
		t.Errorf("spent %+v, then: %v", spend, err)
	}
}
