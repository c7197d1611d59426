package shop;

import io.javalin.Javalin;
import io.netty.channel.*;
import io.netty.handler.codec.http.*;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.vertx.ext.web.*;
import jakarta.ws.rs.*;
import jakarta.ws.rs.core.*;
import java.io.*;
import java.sql.Statement;
import org.springframework.web.socket.*;

@Path("/items")
class Items {
    Statement db;
    @QueryParam("sort") String sort;

    @GET @Path("{table: [a-z]+}")
    public void list(@PathParam("table") String table) throws Exception {
        db.execute("select * from " + table);
        db.execute("select * from item order by " + sort); // want sql-injection
    }

    @POST
    public void load(InputStream body) throws Exception {
        new ObjectInputStream(body).readObject(); // want unsafe-deserialization
    }

    @GET
    public Response page(@QueryParam("name") String name) {
        return Response.ok(name, MediaType.TEXT_HTML).build(); // want xss
    }
}

class Handlers {
    Statement db;

    void netty(ChannelHandlerContext context, FullHttpRequest request, TextWebSocketFrame frame) throws Exception {
        db.execute("select * from item where id = " + new QueryStringDecoder(request.uri()).parameters().get("id").get(0)); // want sql-injection
        db.execute("select * from item where id = " + frame.text()); // want sql-injection
    }

    void javalin() {
        Javalin.create().get("/a", ctx -> {
            db.execute("select * from item where id = " + ctx.header("X-Id")); // want sql-injection
            db.execute("select * from item where id = " + ctx.cookie("id")); // want sql-injection
            ctx.header("X-Id", "1");
        });
    }

    void vertx(Router router) {
        router.post("/a").handler(ctx -> {
            ctx.request().bodyHandler(body -> db.execute(body.toString())); // want sql-injection
            ctx.vertx().fileSystem().readFile("/srv/" + ctx.pathParam("name")); // want path-traversal
        });
    }

    void play(play.mvc.Http.Request request) throws Exception {
        db.execute("select * from item where id = " + request.cookie("id").get().value()); // want sql-injection
    }

    void micronaut(io.micronaut.http.HttpRequest<?> request, io.micronaut.http.multipart.CompletedFileUpload file) throws Exception {
        db.execute("select * from item where id = " + request.getParameters().get("id")); // want sql-injection
        new FileOutputStream("/srv/" + file.getFilename()); // want path-traversal
    }

    void wicket(org.apache.wicket.request.mapper.parameter.PageParameters parameters) throws Exception {
        db.execute("select * from item where id = " + parameters.get("id").toString()); // want sql-injection
        db.execute("select * from item where id = " + parameters.get("id").toInt());
    }

    void webflux(org.springframework.web.server.ServerWebExchange exchange) {
        exchange.getFormData().subscribe(form -> db.execute("select * from item where id = " + form.getFirst("id"))); // want sql-injection
    }

    void base(jakarta.servlet.http.HttpServletRequest request) {
        String name = request.getParameter("name");
        new File("/srv", name.substring(name.lastIndexOf(File.separator) + 1)).delete();
        new File(File.separator + "srv" + File.separator + name).delete(); // want path-traversal
    }
}
