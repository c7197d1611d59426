package shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.*;
import javax.servlet.http.HttpServletRequest;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

class Carts {
    static class Cart {
        public String file;
        public long id;
    }

    static class CartsOnly extends ObjectInputStream {
        CartsOnly(InputStream in) throws IOException {
            super(in);
        }

        protected Class<?> resolveClass(ObjectStreamClass description) {
            return Cart.class;
        }
    }

    void load(HttpServletRequest request) throws Exception {
        new ObjectInputStream(request.getInputStream()).readObject(); // want unsafe-deserialization
        new CartsOnly(request.getInputStream()).readObject();
        new Yaml().load(request.getParameter("cart")); // want unsafe-deserialization
        new Yaml(new SafeConstructor()).load(request.getParameter("cart"));
        Cart cart = new ObjectMapper().readValue(request.getReader(), Cart.class);
        new FileReader(cart.file); // want path-traversal
        new FileReader("cart-" + cart.id);
    }
}
