package secrets

import (
	"encoding/base64"
	"hash/crc32"
	"math/big"
	"math/rand/v2"
	"regexp/syntax"
	"strings"
	"testing"

	"github.com/sluice/sluice/internal/finding"
)

// Every secret here is made at run time, so that no file in the project looks like a leak.

const (
	upperChars = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alnumChars = digits + upperChars + "abcdefghijklmnopqrstuvwxyz"
	hexChars   = digits + "abcdef"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func randomText(r *rand.Rand, alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func pemLine(word, label string) string { return "-----" + word + " " + label + "-----" }

func keyLines(r *rand.Rand) []string {
	return []string{randomText(r, alnumChars+"+/", 64), randomText(r, alnumChars+"+/", 64), randomText(r, alnumChars, 10) + "=="}
}

func signedJWT(claims string) string {
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	return encode(`{"alg":"HS256"}`) + "." + encode(claims) + "." + randomText(seeded(3), alnumChars, 43)
}

func checksummed(prefix, body string) string {
	sum := []byte(big.NewInt(int64(crc32.ChecksumIEEE([]byte(body)))).Text(62))
	for i, c := range sum {
		if isLetter(c) {
			sum[i] ^= 0x20 // math/big puts the lower case first
		}
	}
	return prefix + body + strings.Repeat("0", 6-len(sum)) + string(sum)
}

// A sample is a text in which § stands for the secret.
type sample struct{ path, text, secret string }

func (c sample) check(t *testing.T, want rank) {
	t.Helper()
	text := strings.Replace(c.text, "§", c.secret, 1)
	matches := Scan(c.path, []byte(text))
	if len(matches) != 1 {
		t.Errorf("%s: %q: got %v, want one match", c.path, text, matches)
		return
	}
	m := matches[0]
	if got := (rank{m.Severity, m.Confidence}); text[m.Start:m.End] != c.secret || got != want {
		t.Errorf("%s: %q: got %q %v/%v, want %q %v/%v", c.path, text, text[m.Start:m.End], m.Severity, m.Confidence, c.secret, want.severity, want.confidence)
	}
}

var (
	chosen    = "Wint" + "er!2031"
	generated = randomText(seeded(1), alnumChars, 32)
	critical  = rank{finding.SeverityCritical, finding.ConfidenceHigh}
)

// passwordPlaces are the ways of writing a password down.
var passwordPlaces = []struct{ path, text string }{
	{".env", "DB_PASSWORD=§\nDEBUG=1\n"},
	{".env.production", "DB_PASSWORD=§ # main\n"},
	{"deploy.sh", "PGPASSWORD=§ psql -h db"},
	{"deploy.sh", "tool --password § --verbose"},
	{"deploy.sh", "curl -s -u deploy:§ https://api.acme.io/v1"},
	{"Dockerfile", "ENV ADMIN_PASSWORD §\n"},
	{"app.ini", "[db]\npasswd = §\n"},
	{"redis.conf", "requirepass §\n"},
	{"application.properties", "spring.datasource.password=§"},
	{"application.yml", "db:\n  password: ${DB_PASSWORD:§}\n"},
	{"values.yaml", "db:\n  password: §\n"},
	{"values.yaml", "db:\n  password: >-\n    §\n"},
	{"pod.yaml", "env:\n- name: DB_PASSWORD\n  value: §\n"},
	{"app.json", `{"smtpPass": "§", "port": 25}`},
	{"app.toml", "password = '§'\n"},
	{"settings.xml", "<server><password>§</password></server>"},
	{"web.config", `<add key="MailPassword" value="§" />`},
	{"app.json", `{"Main": "Server=db;User Id=sa;Password=§;Encrypt=true"}`},
	{"app.py", `password: str = "§"`},
	{"app.py", `config["DB_PASSWORD"] = '§'`},
	{"app.py", `os.getenv("DB_PASSWORD", "§")`},
	{"app.py", "DB_PASSWORD = (\n    \"§\"\n)"},
	{"app.js", "const p = process.env.DB_PASSWORD || `§`;"},
	{"app.js", `if (req.body.password === "§") {`},
	{"app.go", `var password string = "§"`},
	{"app.go", `body := "{\"password\": \"§\"}"`},
	{"com/example/App.java", `source.setPassword("§");`},
	{"app.php", `define( 'DB_PASSWORD', '§' );`},
	{"app.rb", `connect(:password => "§")`},
	{"app.c", `#define WIFI_PASSWORD "§"`},
	{"users.sql", `CREATE USER app IDENTIFIED BY '§';`},
}

var loginPlaces = []struct{ path, text string }{
	{"app.py", `url = "postgres://app:§@db.acme.io:5432/app"`},
	{"app.json", `{"url": "redis:\/\/:§@cache.acme.io"}`},
	{".git-credentials", "https://me@acme.io:§@git.acme.io\n"},
	{"app.go", `sql.Open("mysql", "app:§@tcp(db.acme.io:3306)/app")`},
	{"App.java", `connect("jdbc:oracle:thin:app/§@//db.acme.io:1521/app")`},
}

func TestPasswordsBlock(t *testing.T) {
	for _, place := range append(passwordPlaces, loginPlaces...) {
		sample{place.path, place.text, chosen}.check(t, probable)
	}
}

func TestRanks(t *testing.T) {
	r := seeded(2)
	github := checksummed("ghp"+"_", randomText(r, alnumChars, 30))
	mistyped := github[:len(github)-2] + "zz"
	google := "AI" + "za" + randomText(r, alnumChars, 35)
	login := base64.StdEncoding.EncodeToString([]byte("deploy:" + chosen))
	hash := "$6$" + randomText(r, alnumChars, 8) + "$" + randomText(r, alnumChars, 86)
	for want, samples := range map[rank][]sample{
		critical: {
			{"app.py", `token = "§"`, github},
			{"tests/test_api.py", `login("§")`, github},
			{"README.md", `text\n§`, github},
			{"app.js", `"Authorization": "Bearer §"`, github},
		},
		certain: {
			{".netrc", "machine acme.io login me password §\n", chosen},
			{".pgpass", "# main\ndb:5432:*:app:§\n", chosen},
			{"app.py", `"amqp://app:§@mq.acme.io"`, generated},
			{"key.ppk", "Private-Lines: 3\n§\nPrivate-MAC: 00\n", strings.Join(keyLines(r), "\n")},
		},
		probable: {
			{"app.py", `use("§")`, mistyped},
			{"app.py", `API_KEY = "§"`, generated},
			{"lang/client.go", `apiKey := "§"`, generated},
			{"app.js", `fetch("https://acme.io/?q=1&access_token=§&page=2")`, generated},
			{"app.js", `headers.set("Authorization", "Bearer §")`, generated},
			{".npmrc", "//npm.acme.io/:_authToken=§\n", generated},
			{".docker/config.json", `{"auths": {"acme.io": {"auth": "§"}}}`, login},
			{"app.js", `const header = "Basic §"`, login},
			{"config/master.key", "§\n", randomText(r, hexChars, 32)},
			{"app.py", `use("§")`, signedJWT(`{"role":"service_role"}`)},
			{"docker-compose.prod.yml", "  DB_PASSWORD: §\n", chosen},
			{".git/config", "url = https://§@git.acme.io/app\n", generated},
		},
		notable: {
			{"etc/shadow", "root:§:19000:0:99999:7:::\n", hash},
			{".htpasswd", "me:§\n", randomText(r, alnumChars, 13)},
			{".env", "MAILER_KEY=§\n", generated},
			{".env", "DB_HOST=localhost\nDB_PASSWORD=§\n", chosen},
			{"app.py", `password = "§"`, "admin" + "123"},
			{"app.go", "/*\n{\"access_token\": \"§\"}\n*/", generated},
			{"tests/test_api.py", `login("§")`, mistyped},
		},
		doubtful: {
			{"routes.rb", `get "reset_password" => "§"`, "accounts#reset"},
			{"Video.cs", `var firstPass = "§";`, "scale=w=1280:h=720"},
			{"app.py", `aws_access_key = "§"`, "AKIA" + randomText(r, upperChars, 9) + "EXAMPLE"},
			{"app.py", `use("§")`, "ghp" + "_" + strings.Repeat("x", 36)},
			{"app.py", `api_key = "§"`, "your-api-key-1"},
			{"app.py", `PASSWORD = "§"`, "changeme"},
			{"app.py", `FORM_PASSWORD = "§"`, "user_password"},
			{"app.py", `password = "§"`, hash},
			{"app.js", `stripeApiKey = "§"`, "pk_" + "live_" + generated},
			{"app.js", `{apiKey: "§", authDomain: "acme.io"}`, google},
			{"app.py", `cache_key = "§"`, generated},
			{"app.py", `"postgres://app:§@localhost/app"`, "letmein"},
			{"app.py", `"postgres://app:§@db.example.com/app"`, chosen},
			{"app.py", `"https://§@errors.acme.io/12"`, randomText(r, hexChars, 32)},
			{"app.py", `use("§")`, signedJWT(`{"exp":1500000000}`)},
			{"app.py", `use("§")`, signedJWT(`{"role":"anon"}`)},
			{"docker-compose.yml", "  DB_PASSWORD: §\n", chosen},
			{".env.example", "DB_PASSWORD=§\n", chosen},
			{"docs/setup.md", "export API_TOKEN=§\n", generated},
			{"src/LoginTest.java", `String password = "§";`, chosen},
		},
	} {
		for _, c := range samples {
			c.check(t, want)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for path, lines := range map[string][]string{
		"app.py": {
			`password = request.form["password"]`, `password = other_value1`, `password = ""`, `PASSWORD_FIELD = "field_2b"`,
			`password = f"{prefix}-1"`, `token = "identifier"`, `password = "Enter your password"`, `bypass = "route-66!"`,
			`url = f"postgres://{user}:{password}@db.acme.io"`, `"http://acme.io:8080?mail=me@acme.io"`,
			`sha256 = "` + randomText(seeded(4), hexChars, 64) + `"`, `npm_config_registry_for_all_the_workspaces_here = 1`,
			`if line == "` + pemLine("BEGIN", "PRIVATE KEY") + `": end("` + pemLine("END", "PRIVATE KEY") + `")`,
		},
		"App.java":          {`q = "select 1 where password='" + given + "'";`, `log("password=" + given + ", user=" + user);`},
		"app.go":            {"Password config.Secret `yaml:\"password,omitempty\"`", `dsn := "%s:%s@tcp(%s)/app"`},
		".env":              {"PASSWORD=${DB_PASSWORD}", "PASSWORD=$OTHER", "PASSWORD=\nUSER=me2000", "PWD=/home/me2", "PASSWORD=<fill in>"},
		"run.sh":            {`PASSWORD="$(cat /run/db1)"`, "PASSWORD=`cat db1`", `: "${PASSWORD:?required}"`},
		"values.yaml":       {"password: {{ .Values.db1 }}", "password: ${{ secrets.DB1 }}", "password: null", "password:\n  type: string", "password: !vault |"},
		".ftpconfig":        {`"promptForPass": false,`},
		"locales/de.json":   {`{"password": "Kennwort*1"}`},
		"app_fr.properties": {"login.password=motdepasse"},
		"key.pem":           {pemLine("BEGIN", "PUBLIC KEY") + "\n" + strings.Join(keyLines(seeded(5)), "\n") + "\n" + pemLine("END", "PUBLIC KEY")},
	} {
		for _, line := range lines {
			if matches := Scan(path, []byte(line)); len(matches) > 0 {
				t.Errorf("%s: %q: got %v, want none", path, line, matches)
			}
		}
	}
}

func TestPrivateKeys(t *testing.T) {
	lines := keyLines(seeded(6))
	for _, label := range []string{"PRIVATE KEY", "RSA PRIVATE KEY", "OPENSSH PRIVATE KEY", "PGP PRIVATE KEY BLOCK"} {
		block := pemLine("BEGIN", label) + "\n§\n" + pemLine("END", label) + "\n"
		body := strings.Join(lines, "\n")
		sample{"id", block, body}.check(t, critical)
		sample{"id", pemLine("BEGIN", label) + "\n§\n\nmore text\n", body}.check(t, critical)
		sample{"id", block, "Proc-Type: 4,ENCRYPTED\n\n" + body}.check(t, notable)
		sample{"testdata/server.key", block, body}.check(t, doubtful)
		for _, joint := range []string{`\n`, "\\n\" +\n    \"", " \n  "} {
			text := `use("` + pemLine("BEGIN", label) + "§" + pemLine("END", label) + `")`
			body := strings.TrimSpace(joint + strings.Join(lines, joint) + joint)
			sample{"app.js", text, body}.check(t, critical)
		}
		encoded := base64.StdEncoding.EncodeToString([]byte(strings.Replace(block, "§", body, 1)))
		sample{"secret.yaml", "tls.key: §\n", encoded}.check(t, critical)
	}
}

func TestUnnamedAWSSecretIsMasked(t *testing.T) {
	r := seeded(7)
	text := []byte("me," + "AKIA" + randomText(r, upperChars+"234567", 16) + "," + randomText(r, alnumChars+"/+", 40) + "\n")
	want := "me," + strings.Repeat("*", 20) + "," + strings.Repeat("*", 40) + "\n"
	if got := string(Mask(text, Scan("users.csv", text))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// generate writes a random text that a regular expression matches, with letters and digits where it has a choice.
func generate(r *rand.Rand, re *syntax.Regexp) string {
	var text strings.Builder
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyCharNotNL:
		return randomText(r, hexChars, 1)
	case syntax.OpAlternate:
		return generate(r, re.Sub[r.IntN(len(re.Sub))])
	case syntax.OpCharClass:
		for {
			c := rune(alnumChars[r.IntN(len(alnumChars))])
			for i := 0; i < len(re.Rune); i += 2 {
				if re.Rune[i] <= c && c <= re.Rune[i+1] {
					return string(c)
				}
			}
		}
	case syntax.OpRepeat:
		for range re.Min {
			text.WriteString(generate(r, re.Sub[0]))
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range re.Sub {
			text.WriteString(generate(r, sub))
		}
	}
	return text.String()
}

// tokenFor returns a random text of the vendor's shape that holds the keyword.
func tokenFor(t *testing.T, r *rand.Rand, v vendor, keyword string) string {
	t.Helper()
	re, err := syntax.Parse(v.shape, syntax.Perl)
	if err != nil {
		t.Fatal(err)
	}
	whole := pattern{source: "^(?:" + v.shape + ")$"}
	for range 100 {
		token := generate(r, re)
		if v.lead > 0 && strings.Contains(token[1:], keyword) {
			return token
		}
		for cut := range min(len(keyword)+1, len(token)) {
			if v.lead == 0 && whole.matches(keyword+token[cut:]) {
				return keyword + token[cut:]
			}
		}
	}
	t.Fatalf("%s: no token holds the keyword %q", v.kind, keyword)
	return ""
}

func TestEveryVendorFormatIsShown(t *testing.T) {
	const tries = 20
	r := seeded(8)
	for _, v := range vendors() {
		for keyword := range strings.FieldsSeq(v.keywords) {
			shown := 0
			for range tries {
				matches := Scan("app.py", []byte(`use("`+tokenFor(t, r, v, keyword)+`")`))
				if len(matches) != 1 || matches[0].Kind != v.kind {
					t.Fatalf("%s (%s): got %v", v.kind, keyword, matches)
				}
				shown += count(matches[0].Confidence > finding.ConfidenceLow)
			}
			// Now and then a short random token reads as words.
			if shown < tries*3/4 {
				t.Errorf("%s (%s): %d of %d tokens shown", v.kind, keyword, shown, tries)
			}
		}
	}
}

func TestKeywordIndexFitsItsBytes(t *testing.T) {
	if x := keywords(); len(x.detectors) > maxDetectors || len(x.buckets) > maxDetectors {
		t.Errorf("%d detectors and %d buckets do not fit a uint8", len(x.detectors), len(x.buckets))
	}
}
