import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;

/** Four clerks take made-up orders in a database that lives in the heap. Usage: Shop JDBC_URL ORDERS_FOR_EACH */
public final class Shop {
    static final int CUSTOMERS = 8000;
    static final int ORDERS_KEPT = 6000;

    static void serve(String url, int clerk, int orders) throws SQLException {
        Random random = new Random(clerk);
        try (Connection db = DriverManager.getConnection(url);
             PreparedStatement order = db.prepareStatement("insert into orders values (?, ?, ?, ?)");
             PreparedStatement charge = db.prepareStatement("update customers set owed = owed + ? where id = ?");
             PreparedStatement history = db.prepareStatement("select note from orders where customer = ? order by price");
             PreparedStatement archive = db.prepareStatement("delete from orders where id = ?")) {
            for (int n = 0; n < orders; n++) {
                int customer = random.nextInt(CUSTOMERS / 4) * 4 + clerk;
                int price = random.nextInt(10000);
                run(order, n * 4 + clerk, customer, price, "part " + random.nextInt(5000) + " for order " + n);
                run(charge, price, customer);
                run(archive, (n - ORDERS_KEPT) * 4 + clerk);
                history.setInt(1, customer);
                try (ResultSet rows = history.executeQuery()) {
                    while (rows.next()) {
                        rows.getString(1);
                    }
                }
            }
        }
    }

    static void run(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        statement.executeUpdate();
    }

    public static void main(String[] args) throws Exception {
        try (Connection db = DriverManager.getConnection(args[0]); Statement schema = db.createStatement()) {
            schema.execute("create table customers (id int primary key, name varchar(40), owed bigint)");
            schema.execute("create table orders (id int primary key, customer int, price int, note varchar(60))");
            schema.execute("create index by_customer on orders (customer)");
            PreparedStatement enrol = db.prepareStatement("insert into customers values (?, ?, 0)");
            for (int id = 0; id < CUSTOMERS; id++) {
                run(enrol, id, "customer " + id);
            }
            Workers.run(4, clerk -> serve(args[0], clerk, Integer.parseInt(args[1])));
        }
    }
}
