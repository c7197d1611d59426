package artifact

import (
	"archive/zip"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/internal/supply"
)

func isJavaArchive(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".jar", ".war", ".ear", ".hpi", ".jpi", ".nar", ".sar":
		return true
	}
	return false
}

const guessedGroup = "it does not state its Maven group, so its advisories may be missed; declare it in a manifest"

// identifyJar finishes what a jar's members told. Maven leaves a pom.properties for the jar and for each one merged into it.
// Other builds leave only a file name and a manifest.
func (s *scanner) identifyJar(f *found, at place, content *io.SectionReader, archive *zip.Reader, manifestFile *zip.File) {
	artifact, version := splitJarName(path.Base(at.name))
	var manifest map[string]string
	if manifestFile != nil {
		if stream, err := s.openMember(content, manifestFile, true); err == nil {
			data, _ := readRecord(stream) // without it, the jar is a gap below
			main, _, _ := strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n\n")
			manifest = headers(strings.ReplaceAll(main, "\n ", ""), ":")
		}
	}
	version = cmp.Or(version, manifest["Implementation-Version"], manifest["Bundle-Version"])

	var own []*component
	holdsJars := slices.ContainsFunc(archive.File, func(file *zip.File) bool { return isJavaArchive(file.Name) })
	prefix := at.member("META-INF/maven").path()
	for i := range f.components {
		if c := &f.components[i]; strings.HasPrefix(c.Path, prefix) {
			c.Path, own = at.path(), append(own, c)
		}
	}
	// The name of an application's file is free, but that of a library's is its artifact's.
	named := len(own) == 1 && (version == "" || sameVersion(version, own[0].Version))
	for _, c := range own {
		_, id, _ := strings.Cut(c.Name, ":")
		matches := artifact == id || strings.HasSuffix(artifact, "."+id) || len(own) == 1 && named
		c.subject, named = matches && at.depth == 0, named || matches
	}
	if len(own) > 1 && !at.inJar {
		f.blind = append(f.blind, supply.Maven) // a merged jar holds no trace of the libraries that Maven did not build
	}
	if named {
		return
	}

	group, sure := groupOf(artifact, manifest, archive)
	// An application's jar has no advisories under a name of its own. Libraries have main classes too, so their place counts.
	runs := manifest["Main-Class"] != "" && !strings.Contains("/"+at.name, "/lib/")
	switch {
	case !sure && !at.inJar && (at.depth == 0 || holdsJars || runs):
		if !holdsJars {
			f.blind = append(f.blind, supply.Maven)
		}
		if at.depth == 0 && len(f.components) == 0 {
			f.gap(at.path(), supply.Unreadable, "it holds no record of any package; scan an SBOM from its build")
		}
	case version == "" || strings.Contains(version, " "):
		f.gap(at.path(), supply.Unpinned, "it does not state its version")
		f.blind = append(f.blind, supply.Maven)
	default:
		c := f.add(at, supply.Maven, group+":"+artifact, version)
		if c.guessed, c.subject = !sure, at.depth == 0; c.guessed {
			f.gap(at.path(), supply.Unpinned, guessedGroup)
		}
	}
}

// splitJarName splits ARTIFACT-VERSION[-CLASSIFIER].jar.
func splitJarName(base string) (artifact, version string) {
	base = strings.TrimSuffix(base, path.Ext(base))
	parts := strings.Split(base, "-")
	isNumber := func(part string) bool { return part != "" && part[0] >= '0' && part[0] <= '9' }
	for i := 1; i < len(parts); i++ {
		// A number within the name, as in log4j-1.2-api-2.17.1, is followed by a word and then the version.
		later := i+2 < len(parts) && !isNumber(parts[i+1]) && isNumber(parts[i+2]) && strings.Contains(parts[i+2], ".")
		if !isNumber(parts[i]) || later {
			continue
		}
		rest := parts[i:]
		if end := slices.IndexFunc(rest, isClassifier); end > 0 {
			rest = rest[:end]
		}
		return strings.Join(parts[:i], "-"), strings.Join(rest, "-")
	}
	return base, ""
}

func isClassifier(word string) bool {
	return slices.Contains([]string{"all", "jar", "shaded", "plain", "tests", "sources", "linux", "osx", "windows", "natives", "no_aop"}, word)
}

// groupOf returns a jar's Maven group, and whether it is more than a guess.
func groupOf(artifact string, manifest map[string]string, archive *zip.Reader) (group string, sure bool) {
	var folders []string // the package that all its classes share
	classes := 0
	for _, file := range archive.File {
		if !strings.HasSuffix(file.Name, ".class") || strings.HasPrefix(file.Name, "META-INF/") || !strings.Contains(file.Name, "/") {
			continue
		}
		parts := strings.Split(path.Dir(file.Name), "/")
		if classes++; classes == 1 {
			folders = parts
		}
		shared := 0
		for shared < min(len(parts), len(folders)) && parts[shared] == folders[shared] {
			shared++
		}
		folders = folders[:shared]
	}
	for _, family := range jarFamilies {
		if artifact == family.prefix || strings.HasPrefix(artifact, family.prefix+"-") || strings.HasPrefix(artifact, family.prefix+"_") {
			// A name is not proof: anyone may call a jar spring-something.
			holds := func(file *zip.File) bool { return strings.HasPrefix(file.Name, family.folder+"/") }
			if classes == 0 || slices.ContainsFunc(archive.File, holds) {
				return family.group, true
			}
		}
	}
	if vendor := manifest["Implementation-Vendor-Id"]; strings.Contains(vendor, ".") && !strings.Contains(vendor, " ") {
		return vendor, false
	}
	return cmp.Or(strings.Join(folders[:min(3, len(folders))], "."), artifact), false
}

// jarFamilies gives the groups of widely used libraries that Maven does not build, by the start of the artifact's name
// and a folder of its classes. The first that fits counts.
var jarFamilies = [...]struct{ prefix, folder, group string }{
	{"spring-boot", "org/springframework/boot", "org.springframework.boot"},
	{"spring-security", "org/springframework/security", "org.springframework.security"},
	{"spring-session", "org/springframework/session", "org.springframework.session"},
	{"spring-integration", "org/springframework/integration", "org.springframework.integration"},
	{"spring-kafka", "org/springframework/kafka", "org.springframework.kafka"},
	{"spring-amqp", "org/springframework/amqp", "org.springframework.amqp"},
	{"spring-rabbit", "org/springframework/amqp", "org.springframework.amqp"},
	{"spring-ldap", "org/springframework/ldap", "org.springframework.ldap"},
	{"spring-graphql", "org/springframework/graphql", "org.springframework.graphql"},
	{"spring-aop", "org/springframework", "org.springframework"},
	{"spring-aspects", "org/springframework", "org.springframework"},
	{"spring-beans", "org/springframework", "org.springframework"},
	{"spring-context", "org/springframework", "org.springframework"},
	{"spring-core", "org/springframework", "org.springframework"},
	{"spring-expression", "org/springframework", "org.springframework"},
	{"spring-jcl", "org/apache/commons/logging", "org.springframework"},
	{"spring-jdbc", "org/springframework", "org.springframework"},
	{"spring-jms", "org/springframework", "org.springframework"},
	{"spring-messaging", "org/springframework", "org.springframework"},
	{"spring-orm", "org/springframework", "org.springframework"},
	{"spring-oxm", "org/springframework", "org.springframework"},
	{"spring-test", "org/springframework", "org.springframework"},
	{"spring-tx", "org/springframework", "org.springframework"},
	{"spring-web", "org/springframework", "org.springframework"},
	{"spring-webflux", "org/springframework", "org.springframework"},
	{"spring-webmvc", "org/springframework", "org.springframework"},
	{"spring-websocket", "org/springframework", "org.springframework"},
	{"tomcat-embed", "org/apache", "org.apache.tomcat.embed"},
	{"tomcat", "org/apache", "org.apache.tomcat"},
	{"kafka", "org/apache/kafka", "org.apache.kafka"},
	{"lucene", "org/apache/lucene", "org.apache.lucene"},
	{"solr", "org/apache/solr", "org.apache.solr"},
	{"poi", "org/apache/poi", "org.apache.poi"},
	{"xmlbeans", "org/apache/xmlbeans", "org.apache.xmlbeans"},
	{"ant", "org/apache/tools", "org.apache.ant"},
	{"xercesImpl", "org/apache/xerces", "xerces"},
	{"hibernate-core", "org/hibernate/query/sqm", "org.hibernate.orm"},
	{"hibernate-core", "org/hibernate", "org.hibernate"},
	{"hibernate-commons-annotations", "org/hibernate", "org.hibernate.common"},
	{"antlr", "antlr", "antlr"},
	{"micrometer", "io/micrometer", "io.micrometer"},
	{"reactor-netty", "reactor/netty", "io.projectreactor.netty"},
	{"reactor-core", "reactor", "io.projectreactor"},
	{"reactive-streams", "org/reactivestreams", "org.reactivestreams"},
	{"grpc", "io/grpc", "io.grpc"},
	{"protobuf", "com/google/protobuf", "com.google.protobuf"},
	{"okhttp", "okhttp3", "com.squareup.okhttp3"},
	{"okio", "okio", "com.squareup.okio"},
	{"retrofit", "retrofit2", "com.squareup.retrofit2"},
	{"caffeine", "com/github/benmanes", "com.github.ben-manes.caffeine"},
	{"kotlin", "kotlin", "org.jetbrains.kotlin"},
	{"kotlinx", "kotlinx", "org.jetbrains.kotlinx"},
	{"scala-library", "scala", "org.scala-lang"},
	{"bcprov", "org/bouncycastle", "org.bouncycastle"},
	{"bcpkix", "org/bouncycastle", "org.bouncycastle"},
	{"bcutil", "org/bouncycastle", "org.bouncycastle"},
	{"postgresql", "org/postgresql", "org.postgresql"},
	{"mysql-connector-java", "com/mysql", "mysql"},
	{"mysql-connector-j", "com/mysql", "com.mysql"},
	{"h2", "org/h2", "com.h2database"},
	{"hsqldb", "org/hsqldb", "org.hsqldb"},
	{"freemarker", "freemarker", "org.freemarker"},
	{"thymeleaf-extras", "org/thymeleaf", "org.thymeleaf.extras"},
	{"thymeleaf", "org/thymeleaf", "org.thymeleaf"},
	{"aspectjweaver", "org/aspectj", "org.aspectj"},
	{"asm", "org/objectweb/asm", "org.ow2.asm"},
	{"jspecify", "org/jspecify", "org.jspecify"},
	{"checker-qual", "org/checkerframework", "org.checkerframework"},
}
