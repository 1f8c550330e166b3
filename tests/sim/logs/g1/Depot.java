import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Random;

// Keeps a stock of parcels and replaces them at random, with a humongous crate now and then. It ends by printing how many
// collections the JVM's management beans counted and how many crates it made: a witness that is independent of the log.
// usage: Depot STOCK_MB TURNOVER_MB MB_BETWEEN_CRATES [burst] [gc]
public class Depot {
    static final Random random = new Random(1);
    static byte[][] stock;
    static byte[] last;
    static byte[] crate;
    static int crates;

    static void trade(int megabytes, int betweenCrates) throws Exception {
        for (int i = 1; i <= megabytes * 1024; i++) {
            last = new byte[1008];
            if (i % 8 == 0) stock[random.nextInt(stock.length)] = last;
            if (i % 2048 == 0) Thread.sleep(1);  // Marking gets time.
            if (betweenCrates > 0 && i % (betweenCrates * 1024) == 0) {
                crate = new byte[1_500_000];
                crates++;
            }
        }
    }

    // Fills the heap, so that evacuations fail and full collections follow.
    static void burst() {
        Object[] chain = null;
        try {
            while (true) chain = new Object[] {chain, new byte[1008]};
        } catch (OutOfMemoryError expected) {
            chain = null;
        }
    }

    public static void main(String[] arguments) throws Exception {
        stock = new byte[Integer.parseInt(arguments[0]) * 1024][];
        for (int i = 0; i < stock.length; i++) stock[i] = new byte[1008];
        int stages = arguments.length - 2;
        for (int stage = 1; stage <= stages; stage++) {
            trade(Integer.parseInt(arguments[1]) / stages, Integer.parseInt(arguments[2]));
            if (stage == stages) break;
            if (arguments[2 + stage].equals("burst")) burst();
            if (arguments[2 + stage].equals("gc")) System.gc();
        }
        Thread.sleep(200);
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(bean.getName() + "," + bean.getCollectionCount());
        }
        System.out.println("crates," + crates);
    }
}
