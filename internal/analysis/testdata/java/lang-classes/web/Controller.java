package shop.web;

import javax.servlet.http.HttpServletRequest;
import shop.jobs.*;

class Controller {
    private Runner runner;

    void throughAnInterface(HttpServletRequest request) throws Exception {
        Job job = new Job();
        job.setScript(request.getParameter("script"));
        job.setOwner("root");
        runner.run(job);
    }

    void throughABuilder(HttpServletRequest request) throws Exception {
        Job job = Job.builder().script(request.getParameter("script")).build();
        Runtime.getRuntime().exec(job.getScript()); // want command-injection
    }

    void throughAnEnum(HttpServletRequest request) throws Exception {
        Runtime.getRuntime().exec("run " + Job.Kind.valueOf(request.getParameter("kind")));
    }
}
