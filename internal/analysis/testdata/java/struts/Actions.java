package shop;

import com.opensymphony.xwork2.ActionSupport;
import java.sql.Statement;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.struts.action.Action;
import org.apache.struts.action.ActionForm;
import org.apache.struts.action.ActionForward;
import org.apache.struts.action.ActionMapping;
import org.apache.struts.action.ActionRedirect;
import org.apache.struts.actions.DispatchAction;
import org.apache.struts2.interceptor.parameter.StrutsParameter;

class SearchForm extends ActionForm {
    private String city;
    private int page;

    public String getCity() { return city; }
    public int getPage() { return page; }
}

class SearchAction extends Action {
    Statement db;

    public ActionForward execute(ActionMapping mapping, ActionForm form, HttpServletRequest request, HttpServletResponse response) throws Exception {
        SearchForm search = (SearchForm) form;
        db.execute("select * from shops offset " + search.getPage());
        db.execute("select * from shops where city = '" + search.getCity() + "'"); // want sql-injection
        return new ActionRedirect(request.getParameter("next")); // want open-redirect
    }
}

class ShopActions extends DispatchAction {
    Statement db;

    public ActionForward close(ActionMapping mapping, ActionForm form, HttpServletRequest request, HttpServletResponse response) throws Exception {
        db.execute("delete from shops where city = '" + ((SearchForm) form).getCity() + "'"); // want sql-injection
        return mapping.findForward("done");
    }
}

class StockAction extends ActionSupport {
    private Statement db;
    @StrutsParameter public String item;
    @StrutsParameter public int shelf;
    private String table = "stock";

    public String execute() throws Exception {
        db.execute("select * from " + table + " where shelf = " + shelf);
        db.execute("select * from stock where item = '" + item + "'"); // want sql-injection
        return SUCCESS;
    }
}
