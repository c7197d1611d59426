package shop;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;
import jakarta.persistence.*;
import jakarta.servlet.http.*;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Pattern;
import lombok.*;
import org.apache.commons.lang3.StringUtils;
import org.springframework.core.io.*;
import org.springframework.http.*;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.*;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.*;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Mono;

enum Direction { ASC, DESC }

@Data
class Search {
    private String name;
    private Direction direction;
    @Pattern(regexp = "^[a-z_]+$") private String column;
    @Pattern(regexp = ".+") private String note;
    private List<String> tags;
    private List<Long> ids;
}

@Builder
@Getter
class Job {
    private String command;
    private String owner;
}

record Hook(String url, int retries) {}

interface Finder { List<?> find(Search search); }

@Service
@RequiredArgsConstructor
class SqlFinder implements Finder {
    private final JdbcTemplate jdbc;

    public List<?> find(Search search) {
        jdbc.queryForList("select * from item order by id " + search.getDirection());
        jdbc.queryForList("select * from item order by id " + search.getDirection().name());
        jdbc.queryForList("select * from item order by " + search.getColumn());
        jdbc.queryForList("select * from item where note = '" + search.getNote() + "'"); // want sql-injection
        jdbc.queryForList("select * from item where id in (" + search.getIds().stream().map(String::valueOf).collect(Collectors.joining(",")) + ")");
        jdbc.queryForList("select * from item where tag in (" + search.getTags().stream().map(t -> "?").collect(Collectors.joining(",")) + ")", search.getTags().toArray());
        jdbc.queryForList("select * from item where tag in (" + String.join(",", Collections.nCopies(search.getTags().size(), "?")) + ")");
        return jdbc.queryForList("select * from item where tag in (" + search.getTags().stream().map(t -> "'" + t + "'").collect(Collectors.joining(",")) + ")"); // want sql-injection
    }
}

@RestController
@RequiredArgsConstructor
class Shapes {
    private static final Set<String> COLUMNS = Set.of("name", "price");
    private final Finder finder;
    private final JdbcTemplate jdbc;
    private final RestTemplate rest;
    private final WebClient.Builder clients;
    private final WebClient catalog;
    private final Path root = Paths.get("/srv/files");

    @PostMapping("/search")
    List<?> search(@Valid @RequestBody Search search) { return finder.find(search); }

    @GetMapping("/sorted")
    void sorted(@RequestParam Optional<String> by, @RequestParam Map<String, String> all, @RequestParam String way) {
        jdbc.queryForList("select * from item order by " + by.filter(COLUMNS::contains).orElse("name"));
        jdbc.queryForList("select * from item order by " + by.orElse("name")); // want sql-injection
        StringBuilder where = new StringBuilder("select * from item where 1=1");
        all.forEach((key, value) -> where.append(" and ").append(key).append(" = ?"));
        jdbc.queryForList(where.toString()); // want sql-injection
        jdbc.queryForList("select * from item order by id " + Direction.valueOf(way.toUpperCase()));
        jdbc.queryForList("select * from item order by id " + org.springframework.data.domain.Sort.Direction.fromString(way));
        if (StringUtils.equalsAnyIgnoreCase(way, "asc", "desc")) {
            jdbc.queryForList("select * from item order by id " + way);
        }
    }

    @PostMapping("/jobs")
    void run(@RequestParam String command) throws Exception {
        Job job = Job.builder().command(command).owner("web").build();
        new ProcessBuilder("sh", "-c", "id " + job.getOwner()).start();
        new ProcessBuilder("sh", "-c", job.getCommand()).start(); // want command-injection
    }

    @PostMapping("/jobs/list")
    void runList(@RequestParam String script) throws Exception {
        ProcessBuilder builder = new ProcessBuilder();
        builder.command(List.of("bash", "-c", script)); // want command-injection
        new Thread(() -> launch(script)).start();
    }

    @SneakyThrows
    private void launch(String script) { Runtime.getRuntime().exec("sh " + script); } // want command-injection

    @PostMapping("/hooks")
    void hook(@RequestBody Hook hook, @RequestParam String id) {
        rest.postForEntity(hook.url(), "", String.class); // want ssrf
        rest.getForObject("https://api.example.com/items/{id}", String.class, id);
        rest.getForObject(UriComponentsBuilder.fromHttpUrl("https://api.example.com").queryParam("id", id).toUriString(), String.class);
        clients.baseUrl(hook.url()).build(); // want ssrf
        clients.build().get().uri(hook.url()).retrieve(); // want ssrf
        catalog.get().uri(b -> b.path("/items").queryParam("id", id).build()).retrieve();
        rest.exchange(new RequestEntity<>(HttpMethod.GET, URI.create(hook.url())), String.class); // want ssrf
        rest.exchange(new RequestEntity<>(id, HttpMethod.POST, URI.create("https://api.example.com")), String.class);
    }

    @GetMapping("/files/**")
    byte[] wildcard(HttpServletRequest request) throws IOException {
        String rest = (String) request.getAttribute(HandlerMapping.PATH_WITHIN_HANDLER_MAPPING_ATTRIBUTE);
        return Files.readAllBytes(root.resolve(URLDecoder.decode(rest, "UTF-8"))); // want path-traversal
    }

    @PostMapping("/upload")
    void upload(@RequestParam MultipartFile file) throws IOException {
        file.transferTo(root.resolve(UUID.randomUUID() + "." + org.springframework.util.StringUtils.getFilenameExtension(file.getOriginalFilename())));
        Files.copy(file.getInputStream(), root.resolve(org.springframework.util.StringUtils.cleanPath(file.getOriginalFilename()))); // want path-traversal
        Path temp = Files.createTempFile("upload", ".zip");
        file.transferTo(temp);
        try (ZipFile zip = new ZipFile(temp.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Files.copy(zip.getInputStream(entry), root.resolve(entry.getName())); // want zip-slip
            }
        }
    }

    @PostMapping("/raw")
    void raw(HttpEntity<String> entity, InputStream body) throws Exception {
        jdbc.execute(entity.getBody()); // want sql-injection
        new ObjectInputStream(body).readObject(); // want unsafe-deserialization
    }

    @GetMapping(value = "/hello", produces = MediaType.TEXT_HTML_VALUE)
    String hello(@RequestParam String name) {
        return "Hello " + name; // want xss
    }

    @GetMapping(value = "/feed", produces = "text/plain")
    String plain(@RequestParam String name) {
        return "<b>" + name;
    }

    @GetMapping("/go")
    ResponseEntity<Void> go(@RequestParam String to) {
        return ResponseEntity.status(302).location(URI.create(to)).build(); // want open-redirect
    }

    @PostMapping("/reactive")
    Mono<Void> reactive(@RequestBody Mono<Hook> hook) {
        return hook.doOnNext(h -> rest.delete(h.url())).then(); // want ssrf
    }

    RouterFunction<ServerResponse> routes() {
        return RouterFunctions.route()
            .GET("/items", request -> { // route GET /items
                jdbc.execute("drop table " + request.queryParam("table").get()); // want sql-injection
                return ServerResponse.temporaryRedirect(URI.create(request.queryParam("next").orElse("/"))).build(); // want open-redirect
            })
            .build();
    }
}
