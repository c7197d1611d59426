package shop;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import javax.servlet.http.*;
import javax.xml.parsers.*;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.springframework.context.*;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.util.UriComponentsBuilder;

record Uploaded(String name) {}

interface Exporter { void export(String name) throws Exception; }

class ZipExporter implements Exporter {
    public void export(String name) throws Exception { Runtime.getRuntime().exec("zip " + name); } // want command-injection/high
}

class Thumbnails {
    @EventListener
    void on(Uploaded event) throws Exception { new File("/srv", event.name()).delete(); } // want path-traversal/high
}

class Task implements Runnable {
    private final String name;
    Task(String name) { this.name = name; }
    public void run() { new File("/srv", name).delete(); } // want path-traversal
}

class Call implements Callable<Boolean> {
    private final String name;
    Call(String name) { this.name = name; }
    public Boolean call() { return new File("/srv", name).delete(); } // want path-traversal
}

class Worker extends Thread {
    private final String name;
    Worker(String name) { this.name = name; }
    public void run() { new File("/srv", name).delete(); } // want path-traversal
}

@RestController
class Fixes {
    static final List<String> HOSTS = List.of("a.example.com");
    JdbcTemplate jdbc;
    RestTemplate rest;
    Forms forms;
    Map<String, Exporter> exporters;
    ApplicationEventPublisher events;
    ExecutorService pool;
    Path root;

    @PostMapping("/layers")
    void layers(Form form, String kind) throws Exception {
        jdbc.execute("delete from item where name = '" + forms.toEntity(form).getName() + "'"); // want sql-injection
        exporters.get(kind).export(form.getName());
        events.publishEvent(new Uploaded(form.getName()));
        pool.execute(new Task(form.getName()));
        pool.submit(new Call(form.getName()));
        new Worker(form.getName()).start();
    }

    @GetMapping("/a")
    void contains(String name) throws Exception {
        if (StringUtils.containsAny(name, "..", "/", "\\")) throw new IllegalArgumentException();
        Files.delete(root.resolve(name));
    }

    @GetMapping("/b")
    void asserted(String name) throws Exception {
        Assert.doesNotContain(name, "..", "no climbing");
        new File("/srv", name).delete();
    }

    @GetMapping("/c")
    void sameName(String name) throws Exception {
        if (!FilenameUtils.getName(name).equals(name)) return;
        Files.delete(root.resolve(name));
    }

    @GetMapping("/d")
    void parent(String name) throws Exception {
        Path file = root.resolve(name).normalize();
        if (!file.getParent().equals(root)) return;
        Files.delete(file);
    }

    @GetMapping("/e")
    void host(String url) throws Exception {
        String host = UriComponentsBuilder.fromUriString(url).build().getHost();
        if (HOSTS.stream().noneMatch(host::equalsIgnoreCase)) return;
        rest.delete(url);
    }

    @GetMapping("/f")
    void letters(String column, String way) {
        if (!column.chars().allMatch(Character::isLetterOrDigit)) return;
        String order = switch (way) { case "asc", "desc" -> way; default -> "asc"; };
        jdbc.execute("select * from item order by " + column);
        jdbc.execute("select * from item order by id " + order);
    }

    @GetMapping("/g")
    void local(String next, HttpServletResponse response) throws Exception {
        if (new URI(next).getHost() != null || next.startsWith("//") || !next.startsWith("/")) return;
        response.sendRedirect(next);
    }

    @GetMapping("/h")
    void validated(String column, String id, String table) {
        org.apache.commons.lang3.Validate.matchesPattern(column, "[a-z_]+");
        UUID.fromString(id);
        if (!org.apache.commons.lang3.EnumUtils.isValidEnum(TimeUnit.class, table)) return;
        jdbc.execute("select " + column + " from item");
        jdbc.execute("select * from item where id = '" + id + "'");
        jdbc.execute("select * from " + table);
    }

    @GetMapping("/i/{name:[a-z0-9]+}")
    void routed(@PathVariable String name) { jdbc.execute("select * from " + name); }

    @GetMapping("/j")
    void parsed(String id, String ip) throws Exception {
        Long.parseLong(id);
        jdbc.execute("select * from item where id = " + id);
        if (com.google.common.net.InetAddresses.isInetAddress(ip)) Runtime.getRuntime().exec("ping " + ip);
    }

    @GetMapping("/k")
    void stripped(String name) throws Exception {
        new File("/srv", name.substring(name.lastIndexOf('/') + 1)).delete();
        new File("/srv", StringUtils.substringAfterLast(name, "/")).delete();
        new File("/srv", name.substring(name.lastIndexOf('.'))).delete();
        new File("/srv", name.replace("../", "")).delete(); // want path-traversal
    }
}
