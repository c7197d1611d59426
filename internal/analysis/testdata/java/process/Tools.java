package shop;

import java.util.*;
import javax.servlet.http.HttpServletRequest;

class Tools {
    void run(HttpServletRequest request) throws Exception {
        String host = request.getParameter("host");
        Runtime.getRuntime().exec("ping -c 1 " + host); // want command-injection
        Runtime.getRuntime().exec(host); // want command-injection
        Runtime.getRuntime().exec(new String[] {"sh", "-c", "ping " + host}); // want command-injection
        Runtime.getRuntime().exec(new String[] {"ping", "--", host});
        new ProcessBuilder("git", "clone", host).start(); // want argument-injection
        List<String> command = new ArrayList<>();
        command.add("bash");
        command.add("-c");
        command.add("dig " + host);
        new ProcessBuilder().command(command).start(); // want command-injection
    }
}
