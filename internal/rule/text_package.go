package rule

import "github.com/sluice/sluice/internal/i18n"

// The rules of the deps and artifact stages.
const (
	VulnerableDependency = "vulnerable-dependency"
	MaliciousPackage     = "malicious-package"
	VulnerableBase       = "vulnerable-base-package"
	UndeclaredComponent  = "undeclared-component"
	VersionMismatch      = "version-mismatch"
)

// IsAboutPackages reports whether a rule is one of those above.
func IsAboutPackages(id string) bool {
	return id == VulnerableDependency || id == MaliciousPackage || id == VulnerableBase || id == UndeclaredComponent || id == VersionMismatch
}

var vulnerableDependency = Text{
	Title:   i18n.Text{EN: "Vulnerable dependency", JA: "脆弱性のある依存パッケージ"},
	Message: i18n.Text{EN: "A dependency has a known flaw", JA: "依存パッケージに既知の脆弱性があります"},
	Sink:    i18n.Text{EN: "it is declared here", JA: "ここで宣言されています"},
	Risk: i18n.Text{
		EN: "The flaw is public, and often so is a way to exploit it. It matters when the affected code runs, whether this project calls it or another package does.",
		JA: "脆弱性は公開されており、攻撃方法も知られていることが少なくありません。このプロジェクトから呼ぶ場合もほかのパッケージから呼ばれる場合も、該当するコードが実行されれば影響を受けます。",
	},
	Repair: i18n.Text{
		EN: "Upgrade to a version with the fix. If there is none, stop using the affected code, or replace the package.",
		JA: "修正済みのバージョンに更新してください。修正版がなければ、該当する機能の使用をやめるか、別のパッケージに置き換えてください。",
	},
	Example: Example{Syntax: "text", Vulnerable: "pyyaml==5.3", Repaired: "pyyaml==5.4"},
}

var maliciousPackage = Text{
	Title:   i18n.Text{EN: "Malicious package", JA: "悪意のあるパッケージ"},
	Message: i18n.Text{EN: "A package is known to be malicious", JA: "悪意があると報告されたパッケージです"},
	Sink:    i18n.Text{EN: "it is asked for here", JA: "ここで要求されています"},
	Risk: i18n.Text{
		EN: "Installing such a package can run its code, so it does harm without being imported, and on developers' machines and in CI too.",
		JA: "この種のパッケージはインストールしただけでコードが実行されることがあります。インポートしていなくても、開発者の端末や CI も含めて被害が生じます。",
	},
	Repair: i18n.Text{
		EN: "Remove the package. Treat each machine that installed it as breached, and replace the credentials that it held.",
		JA: "パッケージを削除してください。インストールしたマシンは侵害されたものとして扱い、そこにあった認証情報を再発行してください。",
	},
	Example: Example{Syntax: "text", Vulnerable: "colourama==0.1.6", Repaired: "colorama==0.4.6"},
}

var vulnerableBase = Text{
	Title:   i18n.Text{EN: "Vulnerable base package", JA: "脆弱性のあるベースパッケージ"},
	Message: i18n.Text{EN: "A package of the base image or runtime has a known flaw", JA: "ベースイメージまたはランタイムのパッケージに既知の脆弱性があります"},
	Sink:    i18n.Text{EN: "it comes with the base image", JA: "ベースイメージに含まれています"},
	Risk: i18n.Text{
		EN: "The package ships with the operating system or the language's runtime. Sluice cannot tell whether the project uses it.",
		JA: "OS または言語のランタイムに付属するパッケージです。プロジェクトが使っているかどうかは判断できません。",
	},
	Repair: i18n.Text{
		EN: "Build again on a current base image, or on a smaller one that lacks the package.",
		JA: "最新のベースイメージか、このパッケージを含まない小さなイメージでビルドし直してください。",
	},
	Example: Example{Syntax: "dockerfile", Vulnerable: "FROM debian:12.0", Repaired: "FROM debian:12-slim"},
}

var undeclaredComponent = Text{
	Title:   i18n.Text{EN: "Undeclared component", JA: "宣言されていないコンポーネント"},
	Message: i18n.Text{EN: "The artifact holds a package that no manifest declares", JA: "どのマニフェストにも宣言されていないパッケージが成果物に含まれています"},
	Sink:    i18n.Text{EN: "nothing declares it", JA: "どこにも宣言されていません"},
	Risk: i18n.Text{
		EN: "No review, pin or update covers the package. A build step may have added it, or someone who tampered with the build.",
		JA: "このパッケージはレビュー、バージョン固定、更新のどれの対象にもなっていません。ビルド手順で追加されたか、ビルドが改ざんされた可能性があります。",
	},
	Repair: i18n.Text{
		EN: "Find the step that adds it. Declare and pin the package, or leave it out of the build.",
		JA: "追加している手順を特定してください。パッケージを宣言してバージョンを固定するか、ビルドから取り除いてください。",
	},
	Example: Example{Syntax: "dockerfile", Vulnerable: "RUN pip install -r requirements.txt debugpy", Repaired: "RUN pip install -r requirements.txt"},
}

var versionMismatch = Text{
	Title:   i18n.Text{EN: "Version mismatch", JA: "バージョンの不一致"},
	Message: i18n.Text{EN: "The artifact holds another version than the one that is pinned", JA: "成果物に、固定したものとは別のバージョンが含まれています"},
	Sink:    i18n.Text{EN: "it is pinned here", JA: "ここでバージョンを固定しています"},
	Risk: i18n.Text{
		EN: "What runs is not what was reviewed and tested, and an upgrade in the lockfile may never ship.",
		JA: "レビューやテストをしたものとは別のコードが動きます。ロックファイルを更新しても成果物に反映されないおそれがあります。",
	},
	Repair: i18n.Text{
		EN: "Install from the lockfile, with the option that refuses to change it, and build again from this commit.",
		JA: "ロックファイルを変更しないオプションを付けてインストールし、このコミットからビルドし直してください。",
	},
	Example: Example{Syntax: "dockerfile", Vulnerable: "COPY package.json .\nRUN npm install", Repaired: "COPY package.json package-lock.json ./\nRUN npm ci"},
}
