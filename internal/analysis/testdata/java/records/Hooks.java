package hooks;

import java.net.URL;
import org.springframework.data.repository.CrudRepository;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

class Hook {
    private String target;
    private String fallback;

    String getTarget() { return target; }
    String getFallback() { return fallback; }
    void setTarget(String target) { this.target = target; }
}

interface HookRepository extends CrudRepository<Hook, Long> {
    Hook findByName(String name);
}

@RestController
class Hooks {
    HookRepository hookRepository;

    @PostMapping("/hooks")
    void add(@RequestParam String target) {
        Hook hook = new Hook();
        hook.setTarget(target);
        hookRepository.save(hook);
    }

    @PostMapping("/hooks/fire")
    void fire() throws Exception {
        Hook hook = hookRepository.findByName("deploy");
        new URL(hook.getFallback()).openStream();
        new URL(hook.getTarget()).openStream(); // want ssrf
    }
}
