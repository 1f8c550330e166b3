import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A shop's carts, as a map of lists. Shoppers add items and check out, and now and then a sale brings a crowd. */
public class Carts {
  static byte[] page;

  static final class Item {
    final byte[] details;

    Item(int size) {
      details = new byte[size];
    }
  }

  public static void main(String[] args) {
    int visits = args.length > 0 ? Integer.parseInt(args[0]) : 15_000;
    Random random = new Random(1);
    Map<Integer, List<Item>> carts = new HashMap<>();
    long sold = 0;
    for (int visit = 0; visit < visits; visit++) {
      boolean sale = visit % 5_000 >= 3_500;
      page = new byte[sale ? 1_000 : 12_000];
      Integer shopper = random.nextInt(sale ? 600 : 150);
      carts.computeIfAbsent(shopper, unused -> new ArrayList<>()).add(new Item(sale ? 2_000 : 100));
      if (!sale && random.nextInt(3) == 0) {
        List<Item> cart = carts.remove(random.nextInt(600));
        if (cart != null) sold += cart.size();
      }
    }
    System.out.println(sold + " items sold");
  }
}
