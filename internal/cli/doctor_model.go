package cli

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sluice/sluice/internal/i18n"
	"github.com/sluice/sluice/internal/llm"
	"github.com/sluice/sluice/internal/run"
)

var (
	doctorNoModel  = i18n.Text{EN: "none is named, so scans use the analyzer alone; to try one, add --profile, --provider or --base-url", JA: "モデルが未指定のため、スキャンはアナライザーのみを使います。試すには --profile、--provider、--base-url のいずれかを指定してください"}
	doctorAgent    = i18n.Text{EN: "your coding agent answers through sluice task, so there is no connection to try", JA: "コーディングエージェントが sluice task で回答するため、確認する接続はありません"}
	doctorModel    = i18n.Text{EN: "%s at %s; credential: %s", JA: "%s (%s)。認証情報: %s"}
	doctorWindow   = i18n.Text{EN: "a context window of %s tokens", JA: "コンテキストウィンドウは %s トークンです"}
	doctorAssumed  = i18n.Text{EN: "the server does not tell its context window, so %s tokens are assumed; set context_size in a profile", JA: "サーバーがコンテキストウィンドウを通知しないため、%s トークンと仮定します。プロファイルに context_size を設定してください"}
	doctorCramped  = i18n.Text{EN: "a context window of %s tokens holds little code; %s", JA: "%s トークンのコンテキストウィンドウにはコードがほとんど入りません。%s"}
	doctorPrice    = i18n.Text{EN: "unknown, so it counts at $%s and $%s a million tokens in and out; set input_price and output_price in a profile", JA: "価格が不明のため、100 万トークンあたり入力 $%s、出力 $%s で計算します。プロファイルに input_price と output_price を設定してください"}
	doctorAnswered = i18n.Text{EN: "the model answered in %s", JA: "モデルは %s で応答しました"}
	doctorSilent   = i18n.Text{EN: "the model's reply was empty; try another model", JA: "モデルの応答が空でした。別のモデルを試してください"}
	doctorCalled   = i18n.Text{EN: "the model called a tool, and used its result", JA: "モデルはツールを呼び出し、その結果を使いました"}
	doctorNoCall   = i18n.Text{EN: "the model did not call the tool that it was asked to; try a larger model", JA: "モデルは指示されたツールを呼び出しませんでした。より大きなモデルを試してください"}
	doctorSchema   = i18n.Text{EN: "%s, or --no-structured-output", JA: "%s。または --no-structured-output を指定してください"}
	doctorNoResult = i18n.Text{EN: "the model called a tool, but did not use its result; try a larger model", JA: "モデルはツールを呼び出しましたが、結果を使いませんでした。より大きなモデルを試してください"}
	doctorNoTools  = i18n.Text{EN: "%s; it will get each pack and one question, and cannot look further", JA: "%s。モデルにはパックと質問だけが渡され、それ以上は調べられません"}
	doctorSawAll   = i18n.Text{EN: "the model saw the start, middle and end of %s tokens", JA: "モデルは %s トークンの先頭、中間、末尾を読み取りました"}
	doctorSawPart  = i18n.Text{EN: "the model repeated %s of 3 words hidden in %s tokens; try a larger model, or if the server cuts prompts, %s", JA: "モデルは %[2]s トークンに隠した 3 語のうち %[1]s 語だけを答えました。より大きなモデルを試してください。サーバーがプロンプトを切り詰めている場合: %[3]s"}
	doctorSpent    = i18n.Text{EN: "%s calls, %s tokens, $%s", One: "%s call, %s tokens, $%s", JA: "呼び出し %s 回、%s トークン、$%s"}
)

const (
	// longPromptTokens is past the windows of 4,096 and 8,192 tokens that local servers often have unasked.
	longPromptTokens = 12_000
	roomyWindow      = 16_000
	// probeOutput leaves room for reasoning, and soon stops a model that rambles.
	probeOutput = 2048
)

// checkModels tries the model of each stage, once.
func (d *doctor) checkModels(ctx context.Context, choice llm.Choice, root string) {
	tried := map[string]bool{}
	for _, stage := range []string{"code", "deps", "artifact"} {
		settings, err := llm.Resolve(choice, os.Getenv, stage, root)
		if err != nil {
			d.require("model", "", err)
			return
		}
		if settings != nil && !tried[settings.Profile] {
			tried[settings.Profile] = true
			d.checkModel(ctx, settings)
		}
	}
	if len(tried) == 0 {
		d.print("skip", "model", doctorNoModel.In(d.language))
	}
}

// A probe proves one ability of a model, with made-up text. It returns what to tell the user either way.
type probe func(context.Context, *llm.Client, *llm.Settings) (passed bool, text string, err error)

func (d *doctor) checkModel(ctx context.Context, settings *llm.Settings) {
	if settings.Provider == llm.Agent {
		d.print("skip", "model", doctorAgent.In(d.language))
		return
	}
	for _, warning := range settings.Warnings {
		d.print("warn", "model", warning)
	}
	budget := llm.NewBudget(llm.Limits{})
	client, err := llm.Connect(ctx, settings, budget)
	if err != nil {
		d.require("model", "", err)
		return
	}
	defer client.Close()
	client.OnRetry = func(failure *llm.Error, wait time.Duration) {
		say(fmt.Sprintf("%s; trying again in %s", failure, wait.Round(100*time.Millisecond)))
	}
	d.describe(client, settings)
	for i, probe := range []probe{d.probeAnswer, d.probeTools, d.probeLongPrompt} {
		check, exitCode := []string{"answer", "tools", "long prompt"}[i], run.ExitIncomplete
		passed, text, err := probe(ctx, client, settings)
		if err != nil {
			text = err.Error()
		}
		if llm.KindOf(err).Fatal() {
			exitCode = run.ExitError
		}
		if passed {
			d.print("ok", check, text)
			continue
		}
		d.fail(check, text, exitCode)
		if kind := llm.KindOf(err); kind.Fatal() || kind == llm.Unavailable || ctx.Err() != nil {
			break
		}
	}
	if spend := budget.Spend(); spend.Calls > 0 {
		d.print("", "spent", doctorSpent.In(d.language, spend.Calls, spend.Usage.Total(), strconv.FormatFloat(spend.USD, 'f', 2, 64)))
	}
}

func (d *doctor) describe(client *llm.Client, settings *llm.Settings) {
	info := client.Info()
	d.print("ok", "model", doctorModel.In(d.language, info.Model, settings.Endpoint(), settings.Credential.String()))
	switch {
	case info.WindowAssumed:
		d.print("warn", "window", doctorAssumed.In(d.language, info.Window))
	case info.Window < roomyWindow:
		d.print("warn", "window", doctorCramped.In(d.language, info.Window, client.WindowHint()))
	default:
		d.print("ok", "window", doctorWindow.In(d.language, info.Window))
	}
	if info.PriceAssumed {
		d.print("warn", "price", doctorPrice.In(d.language, fmt.Sprint(info.Price.Input), fmt.Sprint(info.Price.Output)))
	}
}

func (d *doctor) probeAnswer(ctx context.Context, client *llm.Client, _ *llm.Settings) (bool, string, error) {
	start := time.Now()
	reply, err := client.Start(llm.Prompt{MaxOutput: probeOutput}).Send(ctx, llm.Message{Text: "Say OK, and nothing else."})
	if strings.TrimSpace(reply.Text) == "" {
		return false, doctorSilent.In(d.language), err
	}
	return true, doctorAnswered.In(d.language, time.Since(start).Round(time.Millisecond).String()), nil
}

// probeTools offers a tool and a schema together, as a scan does, since some servers cannot do both.
func (d *doctor) probeTools(ctx context.Context, client *llm.Client, settings *llm.Settings) (bool, string, error) {
	conversation := client.Start(llm.Prompt{
		System: `Use the tools to answer. Give the final answer as JSON: {"word": "..."}.`,
		Tools: []llm.Tool{{Name: "read_file", Description: "Read a file.",
			Schema: []byte(`{"type":"object","properties":{"path":{"type":"string"}},"required":["path"]}`)}},
		Schema:    []byte(`{"type":"object","properties":{"word":{"type":"string"}},"required":["word"],"additionalProperties":false}`),
		MaxOutput: probeOutput,
	})
	reply, err := conversation.Send(ctx, llm.Message{Text: "Call read_file on word.txt, then tell me the word that it holds."})
	if llm.KindOf(err) == llm.NoTools {
		return false, doctorNoTools.In(d.language, err.Error()), nil
	}
	if len(reply.Calls) == 0 || reply.Calls[0].Name != "read_file" || reply.Calls[0].Malformed {
		text := doctorNoCall.In(d.language)
		if settings.StructuredOutput {
			text = doctorSchema.In(d.language, text)
		}
		return false, text, err
	}
	word, results := madeUpWord(), llm.Message{Final: true}
	for _, call := range reply.Calls {
		results.Results = append(results.Results, llm.ToolResult{CallID: call.ID, Content: word})
	}
	if reply, err = conversation.Send(ctx, results); !strings.Contains(strings.ToUpper(reply.Text), word) {
		return false, doctorNoResult.In(d.language), err
	}
	return true, doctorCalled.In(d.language), nil
}

func (d *doctor) probeLongPrompt(ctx context.Context, client *llm.Client, _ *llm.Settings) (bool, string, error) {
	const line = "The river runs past the mill, and the wheel turns all day.\n"
	words := []string{madeUpWord(), madeUpWord(), madeUpWord()}
	filler := strings.Repeat(line, min(longPromptTokens, client.Info().Window*3/4)/2/llm.EstimateTokens(line))
	text := fmt.Sprintf("The first code word is %s.\n%sThe second code word is %s.\n%[2]sThe third code word is %[4]s.\n\nWrite the three code words, and nothing else.",
		words[0], filler, words[1], words[2])
	reply, err := client.Start(llm.Prompt{MaxOutput: probeOutput}).Send(ctx, llm.Message{Text: text})
	seen := 0
	for _, word := range words {
		if strings.Contains(strings.ToUpper(reply.Text), word) {
			seen++
		}
	}
	if seen < len(words) {
		return false, doctorSawPart.In(d.language, seen, reply.Usage.Prompt(), client.WindowHint()), err
	}
	return true, doctorSawAll.In(d.language, reply.Usage.Prompt()), nil
}

// madeUpWord returns capitals and digits that no model can guess.
func madeUpWord() string { return rand.Text()[:6] }
