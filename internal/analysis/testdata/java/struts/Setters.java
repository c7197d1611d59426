package shop;

import com.opensymphony.xwork2.ModelDriven;
import java.io.File;
import java.io.FileInputStream;
import java.sql.Statement;
import org.springframework.beans.factory.annotation.Value;

class Customer {
    private String name;
    private int age;

    public String getName() { return name; }
    public int getAge() { return age; }
}

class CustomerAction extends BaseAction {
    private Statement db;
    private String city;
    private String table;
    private int page;
    private Customer customer;
    private File upload;
    private ReportService reportService;
    @Value("${export}") private String folder;

    public void setCity(String city) { this.city = city; }
    public void setPage(int page) { this.page = page; }
    public void setUpload(File upload) { this.upload = upload; }
    public File getUpload() { return upload; }
    public void setFolder(String folder) { this.folder = folder; }
    public void setReportService(ReportService reportService) { this.reportService = reportService; }
    public ReportService getReportService() { return reportService; }
    public Customer getCustomer() { return customer; }
    public void setCustomer(Customer customer) { this.customer = customer; }

    public String list() throws Exception {
        db.execute("select * from " + table + " offset " + page);
        db.execute(reportService.statement());
        new FileInputStream(upload);
        new FileInputStream(folder);
        db.execute("select * from customer where city = '" + city + "'"); // want sql-injection
        db.execute("select * from customer where age = " + customer.getAge());
        db.execute("select * from customer where name = '" + getCustomer().getName() + "'"); // want sql-injection
        return SUCCESS;
    }
}

class SignUpAction implements ModelDriven<Customer> {
    private Statement db;
    private Customer form = new Customer();

    public Customer getModel() { return form; }

    public String execute() throws Exception {
        db.execute("insert into customer values ('" + form.getName() + "')"); // want sql-injection
        return "done";
    }
}

class OpenAction extends javax.swing.AbstractAction {
    private String path;

    public void setPath(String path) { this.path = path; }

    public String read() throws Exception {
        new FileInputStream(path);
        return path;
    }
}
