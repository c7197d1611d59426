import java.net.InetAddress;
import java.net.URL;
import org.springframework.web.bind.annotation.*;

@RestController
class Previews {
    static boolean isPublic(String address) throws Exception {
        for (var found : InetAddress.getAllByName(new URL(address).getHost())) {
            if (found.isLoopbackAddress() || found.isSiteLocalAddress()) {
                return false;
            }
        }
        return true;
    }

    @GetMapping("/tested")
    void tested(@RequestParam String address) throws Exception {
        if (isPublic(address)) {
            new URL(address).openStream();
        }
    }

    @GetMapping("/untested")
    void untested(@RequestParam String address) throws Exception {
        InetAddress.getAllByName(new URL(address).getHost());
        new URL(address).openStream(); // want ssrf
    }
}
