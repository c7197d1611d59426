package rule

import "github.com/sluice/sluice/internal/i18n"

var brokenAccessControl = Text{
	Title:   i18n.Text{EN: "Broken access control", JA: "アクセス制御の不備"},
	Message: i18n.Text{EN: "A caller can reach data or an action that is not theirs", JA: "権限のないデータや操作にアクセスできます"},
	Sink:    i18n.Text{EN: "nothing checks the caller's right to this", JA: "ここで呼び出し元の権限が確認されていません"},
	Risk: i18n.Text{
		EN: "A user can read or change other users' records, or do what only an administrator should, by changing an id or calling the route directly.",
		JA: "ID を書き換えたりルートを直接呼び出したりするだけで、ほかの利用者のデータの閲覧や変更、管理者専用の操作ができてしまいます。",
	},
	Repair: i18n.Text{
		EN: "Check on the server that the signed-in user owns the object or holds the role. Look records up through their owner.",
		JA: "ログイン中の利用者が対象の所有者であること、または必要なロールを持つことをサーバー側で確認してください。レコードは所有者を条件に含めて検索します。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `invoice = Invoice.objects.get(id=invoice_id)`,
		Repaired:   `invoice = Invoice.objects.get(id=invoice_id, owner=request.user)`,
	},
}

var brokenAuthentication = Text{
	Title:   i18n.Text{EN: "Broken authentication", JA: "認証の不備"},
	Message: i18n.Text{EN: "A caller's identity is not proved soundly", JA: "呼び出し元の本人確認が不十分です"},
	Sink:    i18n.Text{EN: "the caller is trusted here", JA: "ここで呼び出し元が信頼されます"},
	Risk: i18n.Text{
		EN: "An attacker can act as someone else: by skipping the sign-in, forging or fixing a session, or guessing without limit.",
		JA: "ログインの回避、セッションの偽造や固定化、回数無制限の推測などにより、攻撃者が他人になりすませます。",
	},
	Repair: i18n.Text{
		EN: "Require a sign-in on the route, take the identity from a signed or server-side session, renew that at sign-in, and limit attempts.",
		JA: "ルートにログインを必須とし、利用者は署名付きまたはサーバー側のセッションで識別してください。ログイン時にセッションを再発行し、試行回数を制限します。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `const user = await Users.find(req.cookies.userId);`,
		Repaired:   `const user = await Users.find(req.session.userId);`,
	},
}

var massAssignment = Text{
	Title:   i18n.Text{EN: "Mass assignment", JA: "マスアサインメント"},
	Message: i18n.Text{EN: "A request can set fields that it should not", JA: "リクエストから本来変更できないフィールドを設定できます"},
	Sink:    i18n.Text{EN: "the caller's fields are stored here", JA: "ここで呼び出し元の指定したフィールドが保存されます"},
	Risk: i18n.Text{
		EN: "An attacker adds a field such as `role`, `owner` or `price` to a request, and the application stores it.",
		JA: "攻撃者がリクエストに `role`、`owner`、`price` などのフィールドを加えると、そのまま保存されます。",
	},
	Repair: i18n.Text{EN: "Copy only the fields that the caller may set.", JA: "呼び出し元が設定してよいフィールドだけをコピーしてください。"},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `await account.update(req.body);`,
		Repaired:   `await account.update({ name: req.body.name });`,
	},
}

var dataExposure = Text{
	Title:   i18n.Text{EN: "Exposure of sensitive data", JA: "機密情報の漏えい"},
	Message: i18n.Text{EN: "Sensitive data reaches someone who should not see it", JA: "機密情報が本来見るべきでない相手に渡ります"},
	Sink:    i18n.Text{EN: "it is disclosed here", JA: "ここで情報が開示されます"},
	Risk: i18n.Text{
		EN: "Credentials, personal data or internal details in a response or log give an attacker what the next attack needs.",
		JA: "レスポンスやログに含まれる認証情報、個人情報、内部情報は、次の攻撃の足掛かりになります。",
	},
	Repair: i18n.Text{
		EN: "Return and log named fields only, and answer errors with a fixed message.",
		JA: "返却や記録は必要なフィールドに限定し、エラーには固定のメッセージを返してください。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `return jsonify(vars(user))`,
		Repaired:   `return jsonify(id=user.id, name=user.name)`,
	},
}

var credentialStorage = Text{
	Title:   i18n.Text{EN: "Unprotected credentials", JA: "認証情報の保護不足"},
	Message: i18n.Text{EN: "A password or other secret is kept without enough protection", JA: "パスワードなどの秘密情報が十分に保護されずに保存されます"},
	Sink:    i18n.Text{EN: "it is kept or compared unprotected here", JA: "ここで保護されないまま保存または比較されます"},
	Risk: i18n.Text{
		EN: "Whoever reads the database or a backup gets every user's password, and can try it on other sites.",
		JA: "データベースやバックアップを読める者が全利用者のパスワードを入手し、ほかのサイトでも悪用できます。",
	},
	Repair: i18n.Text{
		EN: "Store passwords with Argon2, scrypt or bcrypt. Encrypt secrets that must be read back.",
		JA: "パスワードは Argon2、scrypt、bcrypt のいずれかでハッシュ化してください。復元が必要な秘密情報は暗号化します。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `member.password = chosen`,
		Repaired:   `member.password = PasswordHasher().hash(chosen)`,
	},
}

var unsafeUpload = Text{
	Title:   i18n.Text{EN: "Unrestricted upload", JA: "制限のないファイルアップロード"},
	Message: i18n.Text{EN: "An upload of any type is kept where it can do harm", JA: "任意の種類のファイルが危険な場所に保存されます"},
	Sink:    i18n.Text{EN: "the upload is saved here", JA: "ここでアップロードが保存されます"},
	Risk: i18n.Text{
		EN: "An uploaded script may run on the server, and an uploaded page may run in other users' browsers.",
		JA: "アップロードされたスクリプトがサーバーで実行されたり、ページがほかの利用者のブラウザーで実行されたりします。",
	},
	Repair: i18n.Text{
		EN: "Allow a few types, choose the name yourself, and keep the file outside the served folders.",
		JA: "許可する種類を限定し、ファイル名はサーバー側で決め、公開フォルダーの外に保存してください。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `upload.save(STATIC / secure_filename(upload.filename))`,
		Repaired:   `Image.open(upload).save(PRIVATE / f"{uuid4()}.png")`,
	},
}

var resourceExhaustion = Text{
	Title:   i18n.Text{EN: "Resource exhaustion", JA: "リソースの枯渇"},
	Message: i18n.Text{EN: "A small request can cause unbounded work", JA: "小さなリクエストで際限のない処理を引き起こせます"},
	Sink:    i18n.Text{EN: "the caller sets how much work is done here", JA: "ここでの処理量を呼び出し元が決められます"},
	Risk:    i18n.Text{EN: "A few requests can use up memory, time or disk, and stop the service.", JA: "少数のリクエストでメモリ、CPU 時間、ディスクを使い果たし、サービスを停止させられます。"},
	Repair:  i18n.Text{EN: "Put an upper bound on each size, count and depth that a caller chooses.", JA: "呼び出し元が指定するサイズ、件数、深さに上限を設けてください。"},
	Example: Example{
		Syntax:     "go",
		Vulnerable: `rows := make([]Row, query.Count)`,
		Repaired:   `rows := make([]Row, min(query.Count, maxRows))`,
	},
}

var promptInjection = Text{
	Title:   i18n.Text{EN: "Prompt injection", JA: "プロンプトインジェクション"},
	Message: i18n.Text{EN: "Untrusted text can steer a model that has power or secrets", JA: "権限や秘密情報を持つモデルを、信頼できないテキストで操作できます"},
	Sink:    i18n.Text{EN: "the model's choice takes effect here", JA: "ここでモデルの判断が実行に移されます"},
	Risk: i18n.Text{
		EN: "Whoever writes text that the model reads can use its tools and see its data, with the application's rights.",
		JA: "モデルが読むテキストを書ける者は、アプリケーションの権限でそのツールを使い、データを閲覧できます。",
	},
	Repair: i18n.Text{
		EN: "Treat the model's output as the attacker's input. Enforce the user's rights inside each tool, and have a person confirm what cannot be undone.",
		JA: "モデルの出力は攻撃者の入力として扱ってください。各ツールの中で利用者の権限を確認し、取り消せない操作には人の承認を求めます。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `return orders.refund(tool_call.args["order"])`,
		Repaired:   `return orders.owned_by(user).refund(tool_call.args["order"])`,
	},
}

var logicFlaw = Text{
	Title:   i18n.Text{EN: "Logic flaw", JA: "ビジネスロジックの欠陥"},
	Message: i18n.Text{EN: "A caller can break a rule of the application", JA: "アプリケーションの業務ルールを回避できます"},
	Sink:    i18n.Text{EN: "the rule is not enforced here", JA: "ここでルールが守られていません"},
	Risk: i18n.Text{
		EN: "An attacker can skip a step, repeat one, race two requests or send a value that makes no sense, and gain by it.",
		JA: "手順の省略や繰り返し、リクエストの競合、想定外の値の送信によって、攻撃者が不正な利益を得られます。",
	},
	Repair: i18n.Text{
		EN: "Enforce the rule on the server, in the same transaction as the change.",
		JA: "ルールはサーバー側で、変更と同じトランザクションの中で検証してください。",
	},
	Example: Example{
		Syntax:     "sql",
		Vulnerable: `UPDATE wallets SET balance = balance - $1 WHERE id = $2`,
		Repaired:   `UPDATE wallets SET balance = balance - $1 WHERE id = $2 AND $1 > 0 AND balance >= $1`,
	},
}

var otherWeakness = Text{
	Title:   i18n.Text{EN: "Other weakness", JA: "その他の脆弱性"},
	Message: i18n.Text{EN: "A protection is missing or set up unsafely", JA: "保護策が欠けているか、安全でない設定になっています"},
	Sink:    i18n.Text{EN: "the weakness is here", JA: "ここに脆弱性があります"},
	Risk:    i18n.Text{EN: "No other rule fits this bug. Its own explanation and CWE give the risk.", JA: "ほかのどのルールにも当てはまらない問題です。リスクは検出ごとの説明と CWE を参照してください。"},
	Repair:  i18n.Text{EN: "Follow the finding's own recommendation.", JA: "検出ごとの推奨事項に従ってください。"},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `app.use(helmet({ frameguard: false }));`,
		Repaired:   `app.use(helmet());`,
	},
}
