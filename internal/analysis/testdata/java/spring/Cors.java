package shop;

import org.springframework.web.servlet.config.annotation.CorsRegistry;

class Cors {
    void add(CorsRegistry registry) {
        registry.addMapping("/a").allowedOriginPatterns("*").allowCredentials(true); // want cors-credentials
        registry.addMapping("/b").allowedOrigins("https://shop.example").allowCredentials(true);
    }
}
