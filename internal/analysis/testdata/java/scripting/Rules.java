package shop;

import java.io.StringWriter;
import javax.script.ScriptEngineManager;
import javax.servlet.http.HttpServletRequest;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.Velocity;

class Rules {
    void run(HttpServletRequest request) throws Exception {
        String rule = request.getParameter("rule");
        new ScriptEngineManager().getEngineByName("js").eval(rule); // want code-injection
        org.mvel2.MVEL.eval(rule); // want expression-injection
        VelocityContext context = new VelocityContext();
        context.put("rule", rule);
        Velocity.evaluate(context, new StringWriter(), "mail", "Rule: $rule");
        Velocity.evaluate(context, new StringWriter(), "mail", "Rule: " + rule); // want template-injection
    }
}
