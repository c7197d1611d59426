package shop;

import java.io.*;
import java.net.*;
import java.util.*;
import com.querydsl.core.types.dsl.Expressions;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import org.apache.commons.compress.archivers.tar.*;
import org.apache.http.client.utils.URIBuilder;
import org.apache.http.client.methods.HttpGet;
import org.eclipse.jgit.api.Git;
import org.jdbi.v3.core.Jdbi;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.springframework.web.bind.annotation.*;

class Items implements PanacheRepository<Object> {
    void named(String name) {
        list("name", name);
        list("name = '" + name + "'"); // want sql-injection
    }
}

@RestController
class Libraries {
    Items items;
    Jdbi jdbi;
    DSLContext dsl;
    org.hibernate.SessionFactory sessions;
    org.apache.hadoop.fs.FileSystem hdfs;
    com.jcraft.jsch.ChannelSftp sftp;
    org.springframework.data.neo4j.core.Neo4jClient graph;
    org.openqa.selenium.WebDriver browser;
    okhttp3.OkHttpClient client;
    io.vertx.ext.web.client.WebClient vertx;

    @GetMapping("/queries")
    void queries(String name) {
        items.named(name);
        jdbi.withHandle(handle -> handle.createQuery("select * from item where name = '" + name + "'").list()); // want sql-injection
        jdbi.useHandle(handle -> handle.createUpdate("delete from item where name = :name").bind("name", name).execute());
        dsl.selectFrom("item").where("name = '" + name + "'").fetch(); // want sql-injection
        dsl.selectFrom("item").where("name = ?", name).fetch();
        dsl.selectFrom("item").where(DSL.field("name").eq(name)).fetch();
        dsl.select(DSL.field(DSL.name(name))).fetch();
        Expressions.stringTemplate("lower(" + name + ")"); // want sql-injection
        Expressions.stringTemplate("lower({0})", name);
        graph.query("match (n {name: '" + name + "'}) return n"); // want sql-injection
    }

    @GetMapping("/fetch")
    void fetch(String url, String term) throws Exception {
        new HttpGet(new URIBuilder(url).addParameter("page", "1").build()); // want ssrf
        new HttpGet(new URIBuilder("https://api.example.com").addParameter("q", term).build());
        new okhttp3.Request.Builder().url(okhttp3.HttpUrl.parse("https://api.example.com").newBuilder().addQueryParameter("q", term).build());
        new okhttp3.Request.Builder().url(okhttp3.HttpUrl.parse(url).newBuilder().addQueryParameter("q", "1").build()); // want ssrf
        Git.cloneRepository().setURI(url).call(); // want ssrf
        browser.get(url); // want ssrf
        vertx.getAbs(url); // want ssrf
        new Socket().connect(new InetSocketAddress(url, 80)); // want ssrf
        org.jsoup.Jsoup.parse(new URL(url), 1000); // want ssrf
        org.jsoup.Jsoup.parse(term);
    }

    @GetMapping("/files")
    void files(String name) throws Exception {
        hdfs.open(new org.apache.hadoop.fs.Path("/data/" + name)); // want path-traversal
        sftp.get("/data/" + name); // want path-traversal
        new Scanner(new File("/data", name)); // want path-traversal
        new Scanner(name);
        javax.imageio.ImageIO.read(new File("/data", name)); // want path-traversal
        new com.fasterxml.jackson.databind.ObjectMapper().readTree(new File("/data", name)); // want path-traversal
        org.apache.pdfbox.Loader.loadPDF(new File("/data", name)); // want path-traversal
        new hudson.FilePath(new File("/data")).child(name).readToString(); // want path-traversal
    }

    @PostMapping("/scripts")
    void scripts(@RequestBody String text) throws Exception {
        new org.codehaus.janino.ScriptEvaluator().cook(text); // want code-injection
        org.mvel2.MVEL.eval("a + b", Map.of("a", text));
        cn.hutool.script.ScriptUtil.eval(text); // want code-injection
        cn.hutool.extra.expression.ExpressionUtil.eval(text, Map.of()); // want expression-injection
        cn.hutool.core.util.ObjectUtil.deserialize(text.getBytes()); // want unsafe-deserialization
        new org.apache.commons.jexl3.JexlBuilder().strict(true).create().createExpression(text); // want expression-injection
        new io.pebbletemplates.pebble.PebbleEngine.Builder().build().getLiteralTemplate(text); // want template-injection
        org.graalvm.polyglot.Context.newBuilder("js").allowAllAccess(true).build().eval("js", text); // want code-injection
        groovy.util.Eval.me("name", text, "name.size()");
    }
}
