package rule

import "github.com/sluice/sluice/internal/i18n"

// The rules for GitHub Actions workflows.
const (
	WorkflowInjection = "workflow-injection"
	UntrustedCheckout = "untrusted-checkout"
)

var workflowInjection = Text{
	Title:   i18n.Text{EN: "Workflow injection", JA: "ワークフローへのインジェクション"},
	Message: i18n.Text{EN: "Text from an event is expanded into a workflow's script", JA: "イベントのテキストがワークフローのスクリプトに展開されています"},
	Sink:    i18n.Text{EN: "it becomes part of the script here", JA: "ここでスクリプトの一部になります"},
	Risk: i18n.Text{
		EN: "GitHub replaces `${{ }}` before the script runs, so quotes do not help. Whoever writes the title, comment or branch name can run commands with the job's token and secrets.",
		JA: "`${{ }}` はスクリプトの実行前に置き換えられるため、引用符で囲んでも防げません。タイトル、コメント、ブランチ名を書ける人は誰でも、ジョブのトークンとシークレットを使ってコマンドを実行できます。",
	},
	Repair: i18n.Text{
		EN: "Put the value in `env`, and read it as `\"$NAME\"` in a shell or as `process.env.NAME` in JavaScript.",
		JA: "値を `env` に設定し、シェルでは `\"$NAME\"`、JavaScript では `process.env.NAME` として読み出してください。",
	},
	Example: Example{
		Syntax:     "yaml",
		Vulnerable: `- run: echo "${{ github.event.issue.title }}"`,
		Repaired: `- run: echo "$TITLE"
  env:
    TITLE: ${{ github.event.issue.title }}`,
	},
}

var untrustedCheckout = Text{
	Title:   i18n.Text{EN: "Untrusted checkout", JA: "信頼できないコードのチェックアウト"},
	Message: i18n.Text{EN: "A privileged workflow checks out a pull request's code", JA: "特権のあるワークフローがプルリクエストのコードをチェックアウトしています"},
	Sink:    i18n.Text{EN: "the pull request's code is used here", JA: "ここでプルリクエストのコードが使われます"},
	Risk: i18n.Text{
		EN: "Under `pull_request_target` and `workflow_run`, a job has the repository's token, secrets and cache even for a fork. Building, installing or testing the fork's code hands them to its author.",
		JA: "`pull_request_target` と `workflow_run` では、フォークからの変更でもジョブがリポジトリのトークン、シークレット、キャッシュを使えます。フォークのコードをビルド、インストール、テストすると、それらが作成者の手に渡ります。",
	},
	Repair: i18n.Text{
		EN: "Run the code under `pull_request`. If a later step needs to write, pass it the results as an artifact, in a workflow that runs none of that code.",
		JA: "コードは `pull_request` で実行してください。書き込みが必要な処理は、そのコードを実行しない別のワークフローに分け、結果をアーティファクトで渡してください。",
	},
	Example: Example{
		Syntax: "yaml",
		Vulnerable: `on: pull_request_target
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          allow-unsafe-pr-checkout: true
      - run: npm ci && npm test`,
		Repaired: `on: pull_request
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: npm ci && npm test`,
	},
}
