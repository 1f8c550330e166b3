import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Allocates pairs of a parent and a child, and keeps some in tables, from which they evict older ones.
 *
 * <pre>java Tables MEGABYTES TABLES KEPT_PERCENT BURST_MEGABYTES</pre>
 *
 * With bursts, it keeps a list of so many megabytes of pairs for a while in every 200 MB, and makes large arrays too.
 */
public final class Tables {
    private static final int SLOTS = 128;
    private static final int PAIRS_IN_MEGABYTE = 4096;
    private static final SplittableRandom RANDOM = new SplittableRandom(1);

    private static Object pair() {
        Object[] parent = new Object[4 + 2 * RANDOM.nextInt(6)];
        parent[0] = new byte[8 + 8 * RANDOM.nextInt(45)];
        return parent;
    }

    public static void main(String[] args) {
        int megabytes = Integer.parseInt(args[0]);
        Object[][] tables = new Object[Integer.parseInt(args[1])][SLOTS];
        int keptPercent = Integer.parseInt(args[2]);
        int burstMegabytes = Integer.parseInt(args[3]);
        List<Object> burst = new ArrayList<>();
        Object[] large = new Object[3];
        for (int megabyte = 0; megabyte < megabytes; megabyte++) {
            if (megabyte % 200 == 2 * burstMegabytes) {
                burst = new ArrayList<>();
            }
            if (burstMegabytes > 0 && megabyte % 16 == 0) {
                large[RANDOM.nextInt(large.length)] = new byte[(600 + RANDOM.nextInt(2000)) << 10];
            }
            for (int i = 0; i < PAIRS_IN_MEGABYTE; i++) {
                Object pair = pair();
                if (megabyte % 200 < burstMegabytes) {
                    burst.add(pair);
                } else if (RANDOM.nextInt(100) < keptPercent) {
                    tables[RANDOM.nextInt(tables.length)][RANDOM.nextInt(SLOTS)] = pair;
                }
            }
        }
    }
}
