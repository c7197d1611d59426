package shop;

import jakarta.ws.rs.*;
import jakarta.ws.rs.core.*;
import java.io.File;
import java.net.URI;

@Path("/files")
public class Files {
    @GET
    @Path("/{name}")
    public Response get(@PathParam("name") String name) { // route GET /files/{name}
        return Response.ok(new File("/srv/files", name)).build(); // want path-traversal
    }

    @POST
    public Response done(@Context UriInfo uri, @QueryParam("page") int page) { // route POST /files
        if (page > 0) {
            return Response.seeOther(URI.create("" + page)).build();
        }
        return Response.seeOther(URI.create(uri.getQueryParameters().getFirst("next"))).build(); // want open-redirect
    }
}
