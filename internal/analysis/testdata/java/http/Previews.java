package shop;

import java.net.*;
import java.net.http.HttpRequest;
import java.util.Set;
import javax.servlet.http.HttpServletRequest;
import org.apache.http.client.methods.HttpGet;
import org.springframework.web.client.RestTemplate;

class Previews {
    private static final Set<String> HOSTS = Set.of("img.example", "cdn.example");

    void fetch(HttpServletRequest request) throws Exception {
        String url = request.getParameter("url");
        new URL(url).openConnection(); // want ssrf
        HttpRequest.newBuilder().uri(URI.create(url)).build(); // want ssrf
        new HttpGet("http://" + url + "/status"); // want ssrf
        new okhttp3.Request.Builder().url(url).build(); // want ssrf
        new RestTemplate().getForObject(url, String.class); // want ssrf
        new RestTemplate().getForObject("https://api.example/search?q=" + url, String.class);
    }

    void notInternal(HttpServletRequest request) throws Exception {
        URL url = new URL(request.getParameter("url"));
        InetAddress address = InetAddress.getByName(url.getHost());
        if (!address.isLoopbackAddress() && !address.isSiteLocalAddress()) {
            url.openStream();
        }
    }

    void allowed(HttpServletRequest request) throws Exception {
        URL url = new URL(request.getParameter("url"));
        if (HOSTS.contains(url.getHost())) {
            url.openStream();
        }
    }
}
