package rule

import "github.com/sluice/sluice/internal/i18n"

var commandInjection = Text{
	Title:   i18n.Text{EN: "Command injection", JA: "OS コマンドインジェクション"},
	Message: i18n.Text{EN: "Untrusted input reaches a system command", JA: "信頼できない入力が OS コマンドに組み込まれています"},
	Sink:    i18n.Text{EN: "it runs as a command here", JA: "ここでコマンドとして実行されます"},
	Risk: i18n.Text{
		EN: "The input chooses the program, or goes to a shell, where `;`, `|` and `$(...)` start other commands. An attacker can run anything with the server's rights.",
		JA: "入力によって実行するプログラムが決まるか、入力がシェルに渡されます。シェルでは `;`、`|`、`$(...)` で別のコマンドを起動できるため、攻撃者はサーバーの権限で任意のコマンドを実行できます。",
	},
	Repair: i18n.Text{
		EN: "Run a fixed program without a shell, and pass the value as its own argument, after `--`.",
		JA: "シェルを介さずに固定のプログラムを実行し、値は `--` の後に独立した引数として渡してください。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `domain = request.args["domain"]
subprocess.run(f"whois {domain}", shell=True)`,
		Repaired: `domain = request.args["domain"]
subprocess.run(["whois", "--", domain])`,
	},
}

var argumentInjection = Text{
	Title:   i18n.Text{EN: "Argument injection", JA: "引数インジェクション"},
	Message: i18n.Text{EN: "Untrusted input can become a command's option", JA: "信頼できない入力がコマンドのオプションになり得ます"},
	Sink:    i18n.Text{EN: "it can be read as an option here", JA: "ここでオプションとして解釈されるおそれがあります"},
	Risk: i18n.Text{
		EN: "No shell is involved, but a value that starts with `-` is read as an option. Programs such as `git`, `tar`, `curl` and `ssh` have options that write files or run commands.",
		JA: "シェルは使われていませんが、`-` で始まる値はオプションとして解釈されます。`git`、`tar`、`curl`、`ssh` などには、ファイルの書き込みやコマンドの実行を行うオプションがあります。",
	},
	Repair: i18n.Text{
		EN: "Put `--` before the value, or refuse values that start with `-`.",
		JA: "値の前に `--` を置くか、`-` で始まる値を拒否してください。",
	},
	Example: Example{
		Syntax: "go",
		Vulnerable: `remote := r.FormValue("remote")
out, err := exec.Command("git", "ls-remote", remote, "HEAD").Output()`,
		Repaired: `remote := r.FormValue("remote")
out, err := exec.Command("git", "ls-remote", "--", remote, "HEAD").Output()`,
	},
}

var codeInjection = Text{
	Title:   i18n.Text{EN: "Code injection", JA: "コードインジェクション"},
	Message: i18n.Text{EN: "Untrusted input runs as code", JA: "信頼できない入力がコードとして実行されます"},
	Sink:    i18n.Text{EN: "it runs as code here", JA: "ここでコードとして実行されます"},
	Risk: i18n.Text{
		EN: "The input runs inside the application, with all of its data, keys and rights. Removing built-in names or filtering words does not contain it.",
		JA: "入力がアプリケーションの内部で実行され、すべてのデータ、鍵、権限を利用できます。組み込み関数を隠したり特定の語句を除去したりしても防げません。",
	},
	Repair: i18n.Text{
		EN: "Parse the value as data, such as JSON, or use it to pick from a fixed table of functions.",
		JA: "値は JSON などのデータとして解析するか、あらかじめ用意した関数の一覧から選ぶためだけに使ってください。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `const filters = eval("(" + req.query.filters + ")");`,
		Repaired:   `const filters = JSON.parse(req.query.filters);`,
	},
}

var templateInjection = Text{
	Title:   i18n.Text{EN: "Template injection", JA: "テンプレートインジェクション"},
	Message: i18n.Text{EN: "Untrusted input is compiled as a template", JA: "信頼できない入力がテンプレートとして解釈されます"},
	Sink:    i18n.Text{EN: "it becomes the template's source here", JA: "ここでテンプレートの本文になります"},
	Risk: i18n.Text{
		EN: "A template is a program. An attacker who writes part of one can read what the template can see, and in most engines can run code on the server.",
		JA: "テンプレートは一種のプログラムです。その一部を書ける攻撃者は、テンプレートから参照できる情報を読み取れるうえ、多くのエンジンではサーバー上でコードを実行できます。",
	},
	Repair: i18n.Text{
		EN: "Keep the template's text constant, and pass the value as a variable.",
		JA: "テンプレートの本文は固定し、値は変数として渡してください。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `guest = request.args["guest"]
return render_template_string("<h1>Welcome, " + guest + "</h1>")`,
		Repaired: `guest = request.args["guest"]
return render_template_string("<h1>Welcome, {{ guest }}</h1>", guest=guest)`,
	},
}

var expressionInjection = Text{
	Title:   i18n.Text{EN: "Expression language injection", JA: "式言語インジェクション"},
	Message: i18n.Text{EN: "Untrusted input is evaluated as an expression", JA: "信頼できない入力が式として評価されます"},
	Sink:    i18n.Text{EN: "it is evaluated as an expression here", JA: "ここで式として評価されます"},
	Risk: i18n.Text{
		EN: "Expression languages such as SpEL, OGNL and MVEL can call any method. An attacker who writes part of an expression can run code on the server.",
		JA: "SpEL、OGNL、MVEL などの式言語は、任意のメソッドを呼び出せます。式の一部を書ける攻撃者は、サーバー上でコードを実行できます。",
	},
	Repair: i18n.Text{
		EN: "Keep the expression constant, and pass the value as a variable of its context.",
		JA: "式は固定し、値は評価コンテキストの変数として渡してください。",
	},
	Example: Example{
		Syntax: "java",
		Vulnerable: `String tier = request.getParameter("tier");
parser.parseExpression("tier == '" + tier + "'").getValue(context);`,
		Repaired: `context.setVariable("wanted", request.getParameter("tier"));
parser.parseExpression("tier == #wanted").getValue(context);`,
	},
}

var unsafeDeserialization = Text{
	Title:   i18n.Text{EN: "Unsafe deserialization", JA: "安全でないデシリアライズ"},
	Message: i18n.Text{EN: "Untrusted input is deserialized into arbitrary objects", JA: "信頼できない入力から任意のオブジェクトが復元されます"},
	Sink:    i18n.Text{EN: "it is turned into live objects here", JA: "ここでオブジェクトに復元されます"},
	Risk: i18n.Text{
		EN: "This format lets the data name the classes to build and the functions to call. An attacker's code runs during loading, before the application can check the result.",
		JA: "この形式では、生成するクラスや呼び出す関数をデータ側で指定できます。アプリケーションが結果を検証するより前に、読み込みの途中で攻撃者のコードが実行されます。",
	},
	Repair: i18n.Text{
		EN: "Use a format that holds only data, such as JSON, or a loader limited to plain types, such as `yaml.safe_load`.",
		JA: "JSON のようにデータだけを表す形式か、`yaml.safe_load` のように基本的な型だけを扱うローダーを使ってください。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `basket = pickle.loads(base64.b64decode(request.cookies["basket"]))`,
		Repaired:   `basket = json.loads(base64.b64decode(request.cookies["basket"]))`,
	},
}

var prototypePollution = Text{
	Title:   i18n.Text{EN: "Prototype pollution", JA: "プロトタイプ汚染"},
	Message: i18n.Text{EN: "Untrusted input chooses the keys that are written to an object", JA: "信頼できない入力がオブジェクトの書き込み先のキーを決めています"},
	Sink:    i18n.Text{EN: "it can write to `__proto__` here", JA: "ここで `__proto__` に書き込まれるおそれがあります"},
	Risk: i18n.Text{
		EN: "With the key `__proto__` or `constructor`, an attacker adds a property to every object in the process. That can turn on an admin flag, crash the server or lead to code execution.",
		JA: "攻撃者は `__proto__` や `constructor` というキーを使って、プロセス内のすべてのオブジェクトにプロパティを追加できます。管理者フラグの有効化、サーバーの停止、コードの実行につながります。",
	},
	Repair: i18n.Text{
		EN: "Keep such data in a `Map`, or refuse the keys `__proto__`, `constructor` and `prototype` at every level.",
		JA: "データを `Map` で管理するか、すべての階層で `__proto__`、`constructor`、`prototype` というキーを拒否してください。",
	},
	Example: Example{
		Syntax: "javascript",
		Vulnerable: `const panels = { sidebar: {}, footer: {} };
panels[req.body.panel][req.body.option] = req.body.value;`,
		Repaired: `const panels = new Map([["sidebar", new Map()], ["footer", new Map()]]);
panels.get(req.body.panel)?.set(req.body.option, req.body.value);`,
	},
}
