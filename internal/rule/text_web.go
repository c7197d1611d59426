package rule

import "github.com/sluice/sluice/internal/i18n"

var xss = Text{
	Title:   i18n.Text{EN: "Cross-site scripting", JA: "クロスサイトスクリプティング（XSS）"},
	Message: i18n.Text{EN: "Untrusted input reaches a page without escaping", JA: "信頼できない入力がエスケープされずにページへ出力されます"},
	Sink:    i18n.Text{EN: "the browser reads it as markup or script here", JA: "ここで HTML やスクリプトとして解釈されます"},
	Risk: i18n.Text{
		EN: "An attacker's script runs in another user's browser as part of your site. It can read what that user sees and do whatever they can do.",
		JA: "攻撃者のスクリプトが、サイトの一部としてほかの利用者のブラウザーで実行されます。その利用者が閲覧できる情報を盗んだり、本人として操作したりできます。",
	},
	Repair: i18n.Text{
		EN: "Output the value through a template that escapes it, or as text (`textContent`). If it must hold HTML, run it through an HTML sanitizer.",
		JA: "値は自動エスケープが有効なテンプレートで出力するか、テキストとして（`textContent` などで）設定してください。HTML を許可する場合は、サニタイザーを通します。",
	},
	Example: Example{
		Syntax: "javascript",
		Vulnerable: `const term = new URLSearchParams(location.search).get("term");
heading.innerHTML = "Results for " + term;`,
		Repaired: `const term = new URLSearchParams(location.search).get("term");
heading.textContent = "Results for " + term;`,
	},
}

var headerInjection = Text{
	Title:   i18n.Text{EN: "HTTP header injection", JA: "HTTP ヘッダーインジェクション"},
	Message: i18n.Text{EN: "Untrusted input reaches an HTTP header", JA: "信頼できない入力が HTTP ヘッダーに出力されます"},
	Sink:    i18n.Text{EN: "it is written into a header here", JA: "ここでヘッダーに書き込まれます"},
	Risk: i18n.Text{
		EN: "If a line break gets through, an attacker can add headers or start the body. That lets them set cookies, poison caches or inject a page.",
		JA: "改行がそのまま出力されると、攻撃者はヘッダーを追加したり本文を差し込んだりできます。Cookie の設定、キャッシュの汚染、偽のページの表示につながります。",
	},
	Repair: i18n.Text{
		EN: "Percent-encode the value, or refuse carriage returns and line feeds. Keep header names constant.",
		JA: "値をパーセントエンコードするか、CR と LF を含む値を拒否してください。ヘッダー名は固定にします。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `tag = parse_qs(urlparse(self.path).query)["tag"][0]
self.send_header("X-Campaign", tag)`,
		Repaired: `tag = parse_qs(urlparse(self.path).query)["tag"][0]
self.send_header("X-Campaign", quote(tag))`,
	},
}

var openRedirect = Text{
	Title:   i18n.Text{EN: "Open redirect", JA: "オープンリダイレクト"},
	Message: i18n.Text{EN: "Untrusted input chooses where a user is redirected", JA: "信頼できない入力がリダイレクト先を決めています"},
	Sink:    i18n.Text{EN: "the browser is sent there", JA: "ここでブラウザーが転送されます"},
	Risk: i18n.Text{
		EN: "A link that starts at your site can end at an attacker's. That makes phishing convincing, and can leak the codes and tokens of a login flow.",
		JA: "正規のサイトへのリンクから、攻撃者のサイトへ誘導できます。フィッシングに悪用されるほか、ログイン処理の認可コードやトークンが漏れるおそれがあります。",
	},
	Repair: i18n.Text{
		EN: "Pick the target from a fixed table, or check the parsed URL's host. A leading `/` is not enough, since `//` names another site.",
		JA: "転送先は固定の候補から選ぶか、URL を解析してホストを確認してください。`//` で始まる値は別のサイトを指すため、先頭が `/` かどうかの確認だけでは不十分です。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `return redirect(request.args["back"])`,
		Repaired: `pages = {"basket": "/basket", "orders": "/orders"}
return redirect(pages.get(request.args["back"], "/"))`,
	},
}

var trustBoundary = Text{
	Title:   i18n.Text{EN: "Trust boundary violation", JA: "信頼境界の侵害"},
	Message: i18n.Text{EN: "Untrusted input is stored in the session unchecked", JA: "信頼できない入力が検証されずにセッションへ保存されます"},
	Sink:    i18n.Text{EN: "it is stored as trusted data here", JA: "ここで信頼済みのデータとして保存されます"},
	Risk: i18n.Text{
		EN: "Other code takes what is in the session as already checked. An attacker who chooses a key or value there can get past the checks that rely on it.",
		JA: "ほかのコードは、セッションの内容を検証済みとみなして利用します。攻撃者がキーや値を指定できると、それを前提とした確認をすり抜けられます。",
	},
	Repair: i18n.Text{
		EN: "Validate or convert the value before storing it, and keep session keys constant.",
		JA: "保存する前に値を検証または変換してください。セッションのキーは固定にします。",
	},
	Example: Example{
		Syntax:     "java",
		Vulnerable: `request.getSession().setAttribute("currency", request.getParameter("currency"));`,
		Repaired: `Currency currency = Currency.getInstance(request.getParameter("currency"));
request.getSession().setAttribute("currency", currency);`,
	},
}

var insecureCookie = Text{
	Title:   i18n.Text{EN: "Insecure cookie", JA: "安全でない Cookie"},
	Message: i18n.Text{EN: "A cookie lacks the Secure or HttpOnly flag", JA: "Cookie に Secure 属性または HttpOnly 属性がありません"},
	Sink:    i18n.Text{EN: "the cookie is left unprotected here", JA: "ここで Cookie が保護されないまま設定されます"},
	Risk: i18n.Text{
		EN: "Without `Secure`, the cookie also travels over plain HTTP, where others can read it. Without `HttpOnly`, any injected script can. A stolen session cookie is a stolen account.",
		JA: "`Secure` がない Cookie は暗号化されていない HTTP でも送信され、盗聴されるおそれがあります。`HttpOnly` がなければ、注入されたスクリプトから読み取れます。セッション Cookie が盗まれると、アカウントを乗っ取られます。",
	},
	Repair: i18n.Text{
		EN: "Set `Secure`, and set `HttpOnly` unless the page's own scripts need the cookie.",
		JA: "`Secure` を設定してください。ページのスクリプトから参照する必要がなければ、`HttpOnly` も設定します。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `res.cookie("session", token, { secure: false });`,
		Repaired:   `res.cookie("session", token, { secure: true, httpOnly: true, sameSite: "lax" });`,
	},
}

var debugMode = Text{
	Title:   i18n.Text{EN: "Debug mode", JA: "デバッグモード"},
	Message: i18n.Text{EN: "Debug mode is turned on", JA: "デバッグモードが有効になっています"},
	Sink:    i18n.Text{EN: "debug mode is turned on here", JA: "ここで有効にしています"},
	Risk: i18n.Text{
		EN: "Debug pages show source code, settings and secrets to anyone who causes an error. Some also offer a console that runs code on the server.",
		JA: "デバッグ画面は、エラーを起こした人にソースコード、設定、シークレットを表示します。サーバー上でコードを実行できるコンソールを備えたものもあります。",
	},
	Repair: i18n.Text{
		EN: "Leave it off by default, and turn it on from the environment in development only.",
		JA: "既定では無効にし、開発環境でのみ環境変数で有効にしてください。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `app.run(debug=True)`,
		Repaired:   `app.run(debug=os.environ.get("APP_DEBUG") == "1")`,
	},
}

var corsCredentials = Text{
	Title:   i18n.Text{EN: "Permissive CORS with credentials", JA: "認証情報を伴う CORS の過剰な許可"},
	Message: i18n.Text{EN: "Any site may send requests with the user's credentials", JA: "任意のサイトからの認証情報付きリクエストを許可しています"},
	Sink:    i18n.Text{EN: "every origin is allowed here", JA: "ここですべてのオリジンを許可しています"},
	Risk: i18n.Text{
		EN: "When the server allows credentials and accepts whichever origin asks, any page that a logged-in user visits can call your API as that user and read the answers.",
		JA: "認証情報の送信を許可したうえで任意のオリジンを受け入れると、ログイン中の利用者が開いたどのページからでも、本人として API を呼び出して応答を読み取れます。",
	},
	Repair: i18n.Text{
		EN: "List the exact origins that may send credentials.",
		JA: "認証情報の送信を許可するオリジンを、完全一致で列挙してください。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `app.use(cors({ origin: true, credentials: true }));`,
		Repaired:   `app.use(cors({ origin: ["https://shop.example.com"], credentials: true }));`,
	},
}

var csrfProtectionOff = Text{
	Title:   i18n.Text{EN: "CSRF protection off", JA: "CSRF 対策の無効化"},
	Message: i18n.Text{EN: "Protection against cross-site request forgery is turned off, or was never set up", JA: "クロスサイトリクエストフォージェリ（CSRF）対策が無効になっているか、設定されていません"},
	Sink:    i18n.Text{EN: "no token is checked here", JA: "ここではトークンを検証していません"},
	Risk: i18n.Text{
		EN: "A browser can attach its cookies to a request that another site starts. Without the check, an attacker's page can submit forms as whoever is logged in.",
		JA: "ブラウザーは、別のサイトが発行したリクエストにも Cookie を付けることがあります。対策がないと、攻撃者のページからログイン中の利用者としてフォームを送信できます。",
	},
	Repair: i18n.Text{
		EN: "Turn the protection on and send the token with each form. Exempt only endpoints that do not authenticate by cookie.",
		JA: "対策を有効にして、フォームごとにトークンを送信してください。除外してよいのは、Cookie で認証しないエンドポイントだけです。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `@csrf_exempt
@login_required
def change_address(request):
    ...`,
		Repaired: `@login_required
def change_address(request):
    ...`,
	},
}

var unlimitedSignIn = Text{
	Title:   i18n.Text{EN: "Unlimited sign-in attempts", JA: "ログイン試行回数の制限なし"},
	Message: i18n.Text{EN: "This route checks a password, and nothing in the project limits the attempts", JA: "このルートはパスワードを検証しますが、試行回数を制限する仕組みがプロジェクトにありません"},
	Sink:    i18n.Text{EN: "passwords are tried here", JA: "ここでパスワードを試せます"},
	Risk: i18n.Text{
		EN: "An attacker can try common and leaked passwords as fast as the server answers.",
		JA: "攻撃者は、よく使われるパスワードや漏えいしたパスワードを、サーバーが応答する速さで試せます。",
	},
	Repair: i18n.Text{
		EN: "Limit failed attempts for each account and each address. If a proxy in front does so already, mark the finding benign.",
		JA: "アカウントごと、接続元ごとに失敗回数を制限してください。前段のプロキシで制限済みであれば、この検出を benign にしてください。",
	},
	Example: Example{
		Syntax: "python",
		Vulnerable: `@app.post("/login")
def login():
    ...`,
		Repaired: `@app.post("/login")
@limiter.limit("5 per minute")
def login():
    ...`,
	},
}
