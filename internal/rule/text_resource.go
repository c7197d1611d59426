package rule

import "github.com/sluice/sluice/internal/i18n"

var pathTraversal = Text{
	Title:   i18n.Text{EN: "Path traversal", JA: "パストラバーサル"},
	Message: i18n.Text{EN: "Untrusted input chooses a file path", JA: "信頼できない入力がファイルパスに使われています"},
	Sink:    i18n.Text{EN: "it chooses the file here", JA: "ここで対象のファイルが決まります"},
	Risk: i18n.Text{
		EN: "With `../` or an absolute path, an attacker leaves the intended folder. They can read keys and source code, or overwrite or delete any file that the server can.",
		JA: "攻撃者は `../` や絶対パスを使って、想定したフォルダーの外にアクセスできます。鍵やソースコードを読み取られたり、サーバーが扱えるファイルを上書きまたは削除されたりします。",
	},
	Repair: i18n.Text{
		EN: "Use an API that confines paths to one folder, or resolve the path and check that it is still inside that folder.",
		JA: "アクセス先を特定のフォルダー内に制限する API を使うか、パスを正規化したうえでそのフォルダー内にあることを確認してください。",
	},
	Example: Example{
		Syntax:     "go",
		Vulnerable: `file, err := os.Open(filepath.Join("invoices", r.FormValue("name")))`,
		Repaired:   `file, err := os.OpenInRoot("invoices", r.FormValue("name"))`,
	},
}

var zipSlip = Text{
	Title:   i18n.Text{EN: "Zip slip", JA: "アーカイブ展開時のパストラバーサル"},
	Message: i18n.Text{EN: "An archive entry's name chooses where a file is written", JA: "アーカイブ内のエントリー名が書き込み先のパスに使われています"},
	Sink:    i18n.Text{EN: "it chooses where to write here", JA: "ここで書き込み先が決まります"},
	Risk: i18n.Text{
		EN: "Whoever makes an archive names its entries. One named `../../app.jar` is extracted outside the target folder, where it can replace code or configuration.",
		JA: "エントリー名はアーカイブの作成者が自由に決められます。`../../app.jar` のような名前のエントリーは展開先の外に書き込まれ、コードや設定を置き換えるおそれがあります。",
	},
	Repair: i18n.Text{
		EN: "Resolve each entry's path and refuse it unless it is inside the target folder. Refuse links too.",
		JA: "エントリーごとにパスを正規化し、展開先フォルダーの外を指すものは拒否してください。リンクのエントリーも拒否します。",
	},
	Example: Example{
		Syntax: "java",
		Vulnerable: `Path target = themes.resolve(entry.getName());
Files.copy(zip, target);`,
		Repaired: `Path target = themes.resolve(entry.getName()).normalize();
if (!target.startsWith(themes)) {
    throw new IOException("entry is outside the folder");
}
Files.copy(zip, target);`,
	},
}

var ssrf = Text{
	Title:   i18n.Text{EN: "Server-side request forgery", JA: "サーバーサイドリクエストフォージェリ（SSRF）"},
	Message: i18n.Text{EN: "Untrusted input chooses where the server connects", JA: "信頼できない入力がサーバーの接続先を決めています"},
	Sink:    i18n.Text{EN: "the server connects to it here", JA: "ここでサーバーが接続します"},
	Risk: i18n.Text{
		EN: "The request comes from inside your network. An attacker can reach internal services, admin pages and the cloud's metadata service, which hands out credentials.",
		JA: "リクエストは内部ネットワークから送信されます。攻撃者は、内部サービスや管理画面のほか、認証情報を返すクラウドのメタデータサービスにもアクセスできます。",
	},
	Repair: i18n.Text{
		EN: "Fix the scheme and host in code, or check the parsed host against a fixed list and do not follow redirects.",
		JA: "スキームとホストをコードで固定してください。固定できない場合は、URL を解析してホストを許可リストと照合し、リダイレクトには従わないようにします。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `feed = requests.get(request.args["feed"], timeout=5)`,
		Repaired:   `feed = requests.get("https://feeds.example.com/latest", params={"name": request.args["feed"]}, timeout=5)`,
	},
}

var xxe = Text{
	Title:   i18n.Text{EN: "XML external entities", JA: "XML 外部実体参照（XXE）"},
	Message: i18n.Text{EN: "Untrusted XML is parsed with external entities on", JA: "外部実体参照が有効なまま、信頼できない XML を解析しています"},
	Sink:    i18n.Text{EN: "its entities are resolved here", JA: "ここで実体参照が解決されます"},
	Risk: i18n.Text{
		EN: "An XML document can declare entities that point to files and URLs. The parser fetches them, so an attacker can read local files, reach internal services or exhaust memory.",
		JA: "XML 文書では、ファイルや URL を指す実体を宣言できます。パーサーがそれを取得するため、攻撃者はローカルファイルの読み取り、内部サービスへのアクセス、メモリの枯渇を引き起こせます。",
	},
	Repair: i18n.Text{
		EN: "Make the parser refuse document type declarations, or turn off external entities and external DTDs.",
		JA: "パーサーで DOCTYPE 宣言を禁止するか、外部実体と外部 DTD の読み込みを無効にしてください。",
	},
	Example: Example{
		Syntax: "java",
		Vulnerable: `DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
Document order = factory.newDocumentBuilder().parse(request.getInputStream());`,
		Repaired: `DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
Document order = factory.newDocumentBuilder().parse(request.getInputStream());`,
	},
}
