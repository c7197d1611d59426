package shop;

import java.io.File;
import java.util.List;
import java.util.concurrent.*;
import java.util.function.Function;
import javax.servlet.http.HttpServletRequest;

class Tasks {
    ExecutorService pool;

    void later(HttpServletRequest request) {
        String name = request.getParameter("name");
        pool.submit(() -> new File(name).delete()); // want path-traversal
        new Thread(new Runnable() {
            public void run() {
                new File(name).mkdirs(); // want path-traversal
            }
        }).start();
        List.of(name).forEach(this::remove);
        CompletableFuture.supplyAsync(() -> name).thenAccept(path -> new File(path).delete()); // want path-traversal
        Function<String, String> fixed = ignored -> "report.txt";
        new File(fixed.apply(name)).delete();
    }

    private void remove(String path) {
        new File(path).delete(); // want path-traversal
    }
}
