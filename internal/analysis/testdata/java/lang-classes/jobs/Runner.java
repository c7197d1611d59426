package shop.jobs;

public interface Runner {
    void run(Job job) throws Exception;
}

abstract class Shell {
    protected void start(String line) throws Exception {
        Runtime.getRuntime().exec(line); // want command-injection
    }

    protected void start(String line, int times) throws Exception {
        Runtime.getRuntime().exec(line);
    }
}

class ShellRunner extends Shell implements Runner {
    public void run(Job job) throws Exception {
        String start = job.getScript();
        start(start);
        start("id " + job.getOwner(), 1);
    }
}
