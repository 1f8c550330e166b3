import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program whose live objects keep growing: it keeps one in five of the so many orders that it takes. */
public class Ledger {
  public static void main(String[] args) {
    Map<String, List<String>> byCustomer = new HashMap<>();
    long characters = 0;
    for (int order = 0, orders = Integer.parseInt(args[0]); order < orders; order++) {
      String line = "order " + order + ";c" + order * 31L % 100_003 + ";" + order % 977;
      String[] fields = line.split(";");
      characters += fields[2].length();
      if (order % 5 == 0) byCustomer.computeIfAbsent(fields[1], unused -> new ArrayList<>()).add(line);
    }
    System.out.println(byCustomer.size() + " customers, " + characters + " characters");
  }
}
