package shop;

import jakarta.persistence.EntityManager;
import jakarta.servlet.http.HttpServletRequest;
import java.sql.*;

class Store {
    EntityManager entities;
    ItemMapper items;

    void jdbc(HttpServletRequest request, Connection connection) throws SQLException {
        String name = request.getParameter("name");
        connection.createStatement().executeQuery("select * from t where a = '" + name + "'"); // want sql-injection
        PreparedStatement statement = connection.prepareStatement("select * from t where a = ?");
        statement.setString(1, name);
        ResultSet row = statement.executeQuery();
        connection.prepareStatement("select " + row.getString("a"));
        entities.createQuery("from Item where name = '" + name + "'"); // want sql-injection
        entities.createQuery("from Item where name = :name").setParameter("name", name);
    }

    void mybatis(HttpServletRequest request) {
        items.byName(request.getParameter("name"), "id");
        items.sorted(request.getParameter("sort"));
        items.list(request.getParameter("name"), "items", request.getParameter("sort"));
    }
}
