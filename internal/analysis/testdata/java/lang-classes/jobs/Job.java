package shop.jobs;

@lombok.Data
@lombok.Builder
public class Job {
    public enum Kind { FAST, SLOW }

    private String script;
    private String owner;
}
