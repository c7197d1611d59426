package shop;

import io.javalin.Javalin;
import static spark.Spark.get;

class App {
    static void start() {
        get("/go", (request, response) -> { // route GET /go
            response.redirect(request.queryParams("to")); // want open-redirect
            return "moved";
        });
        Javalin app = Javalin.create();
        app.get("/hi", ctx -> ctx.html("<p>" + Integer.parseInt(ctx.queryParam("n")))); // route GET /hi
        app.post("/hi", ctx -> { // route POST /hi
            ctx.result(ctx.body());
            ctx.redirect(ctx.formParam("next")); // want open-redirect
        });
    }
}
