package shop;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyRequestEvent;
import com.microsoft.azure.functions.HttpRequestMessage;
import com.netflix.graphql.dgs.InputArgument;
import graphql.kickstart.tools.GraphQLQueryResolver;
import graphql.schema.DataFetchingEnvironment;
import graphql.schema.idl.TypeRuntimeWiring;
import io.grpc.stub.StreamObserver;
import java.sql.Statement;
import java.util.Optional;
import net.devh.boot.grpc.server.service.GrpcService;
import shop.proto.*;

@GrpcService
class Stock extends StockGrpc.StockImplBase {
    Statement db;

    public void count(CountRequest request, StreamObserver<CountReply> replies) throws Exception {
        db.execute("select count(*) from stock where item = '" + request.getItem() + "'"); // want sql-injection
        clear("counts");
    }

    private void clear(String table) throws Exception { db.execute("delete from " + table); }
}

class Queries implements GraphQLQueryResolver {
    Statement db;

    public void items(String name, int limit) throws Exception {
        db.execute("select * from item limit " + limit);
        db.execute("select * from item where name = '" + name + "'"); // want sql-injection
    }
}

class Handlers {
    Statement db;

    void shows(@InputArgument String title, DataFetchingEnvironment env) throws Exception {
        db.execute("select * from show where title = '" + title + "'"); // want sql-injection
        db.execute("select * from show order by " + env.getArgument("order")); // want sql-injection
    }

    void wire() {
        TypeRuntimeWiring.newTypeWiring("Query").dataFetcher("book", env -> db.execute("select * from book where id = " + env.getArgument("id"))); // want sql-injection
    }

    public void handleRequest(APIGatewayProxyRequestEvent event, Context context) throws Exception {
        db.execute("select * from log where id = '" + context.getAwsRequestId() + "'");
        db.execute("select * from item where id = " + event.getPathParameters().get("id")); // want sql-injection
    }

    public void azure(HttpRequestMessage<Optional<String>> request) throws Exception {
        db.execute("select * from item where id = " + request.getQueryParameters().get("id")); // want sql-injection
    }

    public void google(com.google.cloud.functions.HttpRequest request) throws Exception {
        db.execute("select * from item where id = " + request.getFirstQueryParameter("id").orElse("0")); // want sql-injection
    }
}
