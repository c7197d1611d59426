package judge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/sluice/sluice/internal/endpoint"
)

type jevQuestion struct {
	Type         string   `json:"type"`
	Instructions string   `json:"instructions"`
	Criteria     []string `json:"criteria,omitempty"`
}

type jevReply struct {
	Answers map[string]struct{ Noul, Score *float64 }
}

// jev asks TypeSafe's System One API. It does not retry, since the agent is waiting and the local decision can stand.
func jev(getenv func(string) string) asker {
	return func(ctx context.Context, state any, questions []question) (map[string]float64, error) {
		asked := map[string]jevQuestion{}
		for _, q := range questions {
			kind := "noul"
			if q.levels != nil {
				kind = "score"
			}
			asked[q.name] = jevQuestion{kind, q.text, q.levels}
		}
		reply, err := postToJev(ctx, getenv, map[string]any{"model": cmp.Or(getenv("TYPESAFE_DEFAULT_MODEL"), "jev-latest"), "state": state, "questions": asked})
		answers := map[string]float64{}
		for _, q := range questions {
			switch answer := reply.Answers[q.name]; {
			case q.levels == nil && answer.Noul != nil:
				answers[q.name] = *answer.Noul
			case q.levels != nil && answer.Score != nil:
				answers[q.name] = *answer.Score / float64(len(q.levels)-1)
			}
		}
		return answers, err
	}
}

func postToJev(ctx context.Context, getenv func(string) string, body any) (reply jevReply, err error) {
	key := strings.TrimSpace(getenv("TYPESAFE_API_KEY"))
	if key == "" {
		return reply, errors.New("set TYPESAFE_API_KEY to use Jev")
	}
	base, ok := endpoint.Parse(cmp.Or(getenv("TYPESAFE_BASE_URL"), "https://api.typesafe.ai"))
	if !ok || !endpoint.IsConfidential(base) {
		return reply, errors.New("TYPESAFE_BASE_URL must be an https URL, or one on this machine")
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return reply, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, base.JoinPath("v1", "systemone").String(), bytes.NewReader(encoded))
	if err != nil {
		return reply, err
	}
	request.Header.Set("Authorization", "Bearer "+key)
	request.Header.Set("Content-Type", "application/json")
	// A redirect would take the conversation to a server that the user did not name.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return reply, fmt.Errorf("the Jev server answered with status %d", response.StatusCode)
	}
	err = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&reply)
	return reply, err
}
