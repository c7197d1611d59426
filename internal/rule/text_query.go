package rule

import "github.com/sluice/sluice/internal/i18n"

var sqlInjection = Text{
	Title:   i18n.Text{EN: "SQL injection", JA: "SQL インジェクション"},
	Message: i18n.Text{EN: "Untrusted input reaches a SQL query", JA: "信頼できない入力が SQL 文に組み込まれています"},
	Sink:    i18n.Text{EN: "it runs as SQL here", JA: "ここで SQL として実行されます"},
	Risk: i18n.Text{
		EN: "The database cannot tell the input from the query around it. An attacker who closes a quote or adds a clause can read or change any data that the application's account can, or log in as someone else.",
		JA: "データベースは、入力とその前後の SQL 文を区別できません。攻撃者は引用符を閉じたり句を追加したりして、アプリケーションの権限で扱えるデータを読み書きしたり、他人になりすましてログインしたりできます。",
	},
	Repair: i18n.Text{
		EN: "Pass the value as a bound parameter. Pick table names, column names and sort orders from a fixed list.",
		JA: "値はプレースホルダーでバインドしてください。テーブル名、列名、並び順は、固定の候補から選ぶようにします。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `city = request.args["city"]
cursor.execute(f"SELECT name FROM stores WHERE city = '{city}'")`,
		Repaired: `city = request.args["city"]
cursor.execute("SELECT name FROM stores WHERE city = %s", [city])`,
	},
}

var noSQLInjection = Text{
	Title:   i18n.Text{EN: "NoSQL injection", JA: "NoSQL インジェクション"},
	Message: i18n.Text{EN: "Untrusted input shapes a NoSQL query", JA: "信頼できない入力が NoSQL クエリの構造を変えられます"},
	Sink:    i18n.Text{EN: "it can add query operators here", JA: "ここでクエリ演算子として解釈されるおそれがあります"},
	Risk: i18n.Text{
		EN: "A request can carry an object where the code expects a string. With an operator such as `$ne` or `$regex` in it, an attacker matches records that are not theirs, skips a token check, or reads a field one character at a time.",
		JA: "コードが文字列を想定している箇所に、リクエストからオブジェクトを渡せます。攻撃者は `$ne` や `$regex` などの演算子を使って、他人のレコードを取得したり、トークンの照合を回避したり、フィールドの値を 1 文字ずつ割り出したりできます。",
	},
	Repair: i18n.Text{
		EN: "Convert the value to a string or number, or compare it with `$eq`. Never build `$where` from input.",
		JA: "値を文字列や数値に変換するか、`$eq` で比較してください。`$where` は入力から組み立てないでください。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `const invite = await db.collection("invites").findOne({ code: req.body.code });`,
		Repaired:   `const invite = await db.collection("invites").findOne({ code: String(req.body.code) });`,
	},
}

var ldapInjection = Text{
	Title:   i18n.Text{EN: "LDAP injection", JA: "LDAP インジェクション"},
	Message: i18n.Text{EN: "Untrusted input reaches an LDAP query", JA: "信頼できない入力が LDAP クエリに組み込まれています"},
	Sink:    i18n.Text{EN: "it becomes part of the LDAP query here", JA: "ここで LDAP クエリの一部になります"},
	Risk: i18n.Text{
		EN: "Wildcards and parentheses in the input change what the filter matches. An attacker can list the directory, guess attributes, or pass a login or group check.",
		JA: "入力に含まれるワイルドカードや括弧によって、検索条件が変わります。攻撃者はディレクトリの内容を列挙したり、属性値を推測したり、ログインや所属グループの確認をすり抜けたりできます。",
	},
	Repair: i18n.Text{
		EN: "Pass the value as a filter argument, or escape it with the library's function for filters or for distinguished names.",
		JA: "値はフィルターの引数として渡すか、ライブラリが提供するフィルター用または DN 用の関数でエスケープしてください。",
	},
	Example: Example{
		Syntax: "java",
		Vulnerable: `String mail = request.getParameter("mail");
directory.search("ou=staff", "(mail=" + mail + ")", controls);`,
		Repaired: `String mail = request.getParameter("mail");
directory.search("ou=staff", "(mail={0})", new Object[] {mail}, controls);`,
	},
}

var xpathInjection = Text{
	Title:   i18n.Text{EN: "XPath injection", JA: "XPath インジェクション"},
	Message: i18n.Text{EN: "Untrusted input reaches an XPath expression", JA: "信頼できない入力が XPath 式に組み込まれています"},
	Sink:    i18n.Text{EN: "it is evaluated as XPath here", JA: "ここで XPath として評価されます"},
	Risk: i18n.Text{
		EN: "A quote in the input ends the literal, and the rest becomes part of the expression. XPath has no access control, so an attacker can read the whole document.",
		JA: "入力に引用符があると文字列リテラルがそこで終わり、残りが式として解釈されます。XPath にはアクセス制御がないため、攻撃者は文書全体を読み取れます。",
	},
	Repair: i18n.Text{
		EN: "Keep the expression constant, and pass the value as an XPath variable.",
		JA: "式は固定し、値は XPath の変数として渡してください。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `isbn = request.args["isbn"]
books = catalog.xpath(f"//book[@isbn='{isbn}']")`,
		Repaired: `isbn = request.args["isbn"]
books = catalog.xpath("//book[@isbn=$isbn]", isbn=isbn)`,
	},
}

var regexInjection = Text{
	Title:   i18n.Text{EN: "Regular expression injection", JA: "正規表現インジェクション"},
	Message: i18n.Text{EN: "Untrusted input is used as a regular expression", JA: "信頼できない入力が正規表現として使われています"},
	Sink:    i18n.Text{EN: "it is compiled as a pattern here", JA: "ここで正規表現として解釈されます"},
	Risk: i18n.Text{
		EN: "An attacker can send a pattern that backtracks for minutes and ties up the server, or one that matches more than the code meant it to.",
		JA: "攻撃者は、大量のバックトラックを起こすパターンでサーバーを応答不能にしたり、想定より広く一致するパターンを指定したりできます。",
	},
	Repair: i18n.Text{
		EN: "Escape the value before it joins the pattern, or use a plain substring search.",
		JA: "パターンに組み込む前に値をエスケープするか、単純な部分文字列検索を使ってください。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `pattern = re.compile("^" + request.args["prefix"])`,
		Repaired:   `pattern = re.compile("^" + re.escape(request.args["prefix"]))`,
	},
}
