package rule

import "github.com/sluice/sluice/internal/i18n"

var weakCipher = Text{
	Title:   i18n.Text{EN: "Weak cipher", JA: "脆弱な暗号方式"},
	Message: i18n.Text{EN: "A broken cipher or mode is used", JA: "安全でない暗号アルゴリズムまたは暗号利用モードを使っています"},
	Sink:    i18n.Text{EN: "this does not keep data secret", JA: "この方式ではデータを保護できません"},
	Risk: i18n.Text{
		EN: "DES, 3DES, RC2, RC4 and Blowfish have practical attacks, and ECB mode shows the patterns in the data. An attacker who gets the ciphertext may read or alter it without the key.",
		JA: "DES、3DES、RC2、RC4、Blowfish には現実的な攻撃手法があり、ECB モードではデータの規則性が暗号文に残ります。暗号文を入手した攻撃者に、鍵なしで解読または改ざんされるおそれがあります。",
	},
	Repair: i18n.Text{
		EN: "Use AES-GCM or ChaCha20-Poly1305, with a new nonce for each message.",
		JA: "AES-GCM または ChaCha20-Poly1305 を使い、メッセージごとに新しいノンスを生成してください。",
	},
	Example: Example{
		Syntax: "java",
		Vulnerable: `Cipher cipher = Cipher.getInstance("DES/ECB/PKCS5Padding");
cipher.init(Cipher.ENCRYPT_MODE, key);`,
		Repaired: `byte[] nonce = new byte[12];
new SecureRandom().nextBytes(nonce);
Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));`,
	},
}

var weakHash = Text{
	Title:   i18n.Text{EN: "Weak hash", JA: "脆弱なハッシュ関数"},
	Message: i18n.Text{EN: "A hash that is too weak for security is used", JA: "セキュリティ用途には強度が足りないハッシュ関数を使っています"},
	Sink:    i18n.Text{EN: "the weak hash is used here", JA: "ここで脆弱なハッシュ関数を使っています"},
	Risk: i18n.Text{
		EN: "Attackers can make two inputs with the same MD5 or SHA-1 hash, which defeats signatures and integrity checks. A fast hash also lets them try billions of passwords a second. With SHA-256 too, they can extend a message whose signature is the hash of a secret and the message. None of this matters for a cache key.",
		JA: "MD5 や SHA-1 では同じハッシュ値になる入力の組を作れるため、署名や改ざん検知が破られます。また、高速なハッシュ関数では毎秒数十億通りのパスワードを試せます。SHA-256 でも、秘密の値とメッセージを連結したハッシュ値を署名にすると、メッセージを延長されます。キャッシュのキーに使うだけであれば問題ありません。",
	},
	Repair: i18n.Text{
		EN: "Hash passwords with Argon2id, scrypt or bcrypt, and sign with HMAC. Use SHA-256 for anything else that must resist an attacker.",
		JA: "パスワードには Argon2id、scrypt、bcrypt のいずれかを、署名には HMAC を使ってください。それ以外のセキュリティ用途には SHA-256 を使います。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `member.password_hash = hashlib.md5(password.encode()).hexdigest()`,
		Repaired:   `member.password_hash = argon2.PasswordHasher().hash(password)`,
	},
}

var weakRandom = Text{
	Title:   i18n.Text{EN: "Predictable random numbers", JA: "予測可能な乱数"},
	Message: i18n.Text{EN: "A predictable random number generator is used", JA: "予測可能な乱数生成器を使っています"},
	Sink:    i18n.Text{EN: "this value can be predicted", JA: "この値は予測できます"},
	Risk: i18n.Text{
		EN: "This generator is made for simulations, and its next values can be worked out from earlier ones or from its seed. An attacker can predict the tokens, codes and keys that it makes.",
		JA: "この乱数生成器はシミュレーション向けで、過去の出力やシードから次の値を計算できます。生成したトークン、確認コード、鍵を攻撃者に予測されます。",
	},
	Repair: i18n.Text{
		EN: "Use the system's secure generator: `secrets`, `crypto.randomBytes`, `crypto/rand` or `SecureRandom`.",
		JA: "`secrets`、`crypto.randomBytes`、`crypto/rand`、`SecureRandom` など、暗号論的に安全な乱数生成器を使ってください。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `const resetToken = Math.random().toString(36).slice(2);`,
		Repaired:   `const resetToken = crypto.randomBytes(32).toString("hex");`,
	},
}

var tlsVerificationOff = Text{
	Title:   i18n.Text{EN: "TLS verification off", JA: "TLS 証明書検証の無効化"},
	Message: i18n.Text{EN: "The server's TLS certificate is not verified", JA: "接続先の TLS 証明書を検証していません"},
	Sink:    i18n.Text{EN: "verification is turned off here", JA: "ここで検証を無効にしています"},
	Risk: i18n.Text{
		EN: "The connection is encrypted, but to whoever answers. Anyone on the network path can pose as the server, and read or change the traffic and the credentials in it.",
		JA: "通信は暗号化されますが、相手が本物かどうかは確認されません。経路上の攻撃者がサーバーになりすまし、認証情報を含む通信内容を盗聴したり改ざんしたりできます。",
	},
	Repair: i18n.Text{
		EN: "Leave verification on. For a private certificate authority, add its certificate to the trusted ones.",
		JA: "検証は有効のままにしてください。プライベート認証局を使う場合は、その証明書を信頼する証明書に追加します。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `requests.post("https://billing.example.com/charge", json=charge, verify=False)`,
		Repaired:   `requests.post("https://billing.example.com/charge", json=charge, verify="/etc/ssl/company-ca.pem")`,
	},
}

var jwtVerificationOff = Text{
	Title:   i18n.Text{EN: "JWT verification off", JA: "JWT 署名検証の無効化"},
	Message: i18n.Text{EN: "A JWT is accepted without checking its signature", JA: "署名を検証せずに JWT を受け入れています"},
	Sink:    i18n.Text{EN: "the signature is not checked here", JA: "ここで署名を検証していません"},
	Risk: i18n.Text{
		EN: "Only the signature shows who made a token. Without that check, an attacker can write one that names any user or role.",
		JA: "トークンの発行者を証明できるのは署名だけです。検証しなければ、攻撃者は任意のユーザーや権限を名乗るトークンを偽造できます。",
	},
	Repair: i18n.Text{
		EN: "Verify the signature with your key and a fixed list of algorithms, and never allow `none`.",
		JA: "鍵と許可するアルゴリズムを指定して、署名を検証してください。`none` は許可しないでください。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `claims = jwt.decode(token, options={"verify_signature": False})`,
		Repaired:   `claims = jwt.decode(token, public_key, algorithms=["ES256"])`,
	},
}

var hardCodedKey = Text{
	Title:   i18n.Text{EN: "Hard-coded key", JA: "鍵のハードコード"},
	Message: i18n.Text{EN: "A key or an account's password is written in the code", JA: "鍵またはアカウントのパスワードがコードに直接書かれています"},
	Sink:    i18n.Text{EN: "this is a constant in the code", JA: "この値はコード内の定数です"},
	Risk: i18n.Text{
		EN: "Everyone who can read the code or the build has the key, and every installation shares it. They can sign in, forge sessions and tokens, or decrypt the data.",
		JA: "コードやビルド成果物を読める人は誰でも鍵を入手でき、すべての環境で同じ鍵が使われます。ログインされたり、セッションやトークンを偽造されたり、データを復号されたりします。",
	},
	Repair: i18n.Text{
		EN: "Make a new random key, and load it from the environment or a secret store, with no default in the code.",
		JA: "新しい鍵をランダムに生成し、環境変数やシークレット管理サービスから読み込んでください。コードに既定値は残さないでください。",
	},
	Example: Example{
		Syntax:     "javascript",
		Vulnerable: `const token = jwt.sign({ sub: member.id }, "change-me");`,
		Repaired:   `const token = jwt.sign({ sub: member.id }, process.env.JWT_KEY);`,
	},
}

var secret = Text{
	Title:   i18n.Text{EN: "Secret in a file", JA: "シークレットの混入"},
	Message: i18n.Text{EN: "A credential is stored in a file", JA: "認証情報がファイルに書かれています"},
	Sink:    i18n.Text{EN: "this looks like a real credential", JA: "実際に使える認証情報とみられます"},
	Risk: i18n.Text{
		EN: "Anyone with a copy of the repository can use the credential. Once it is committed, deleting the line does not help, since it stays in the history and in every clone.",
		JA: "リポジトリのコピーを持つ人は誰でも、この認証情報を使えます。一度コミットすると履歴やすべてのクローンに残るため、該当行を削除するだけでは解決しません。",
	},
	Repair: i18n.Text{
		EN: "Revoke the credential and issue a new one. Load that from the environment or a secret store.",
		JA: "この認証情報を失効させて再発行してください。新しい値は環境変数やシークレット管理サービスから読み込みます。",
	},
	Example: Example{
		Syntax:     "python",
		Vulnerable: `mailer = Mailer(api_key="<the real key>")`,
		Repaired:   `mailer = Mailer(api_key=os.environ["MAILER_API_KEY"])`,
	},
}
