import java.io.BufferedReader;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/**
 * Times young and full collections of a table of small objects that were made in no order, as a real program's are.
 * Prints the JDK's version, and the median of each in nanoseconds. It must compile on JDK 7.
 */
public final class Probe {
    static final int ENTRIES = 60000;
    static final int ROUNDS = 51;
    static final int EDEN_BYTES = 32 << 20;  // As on_machine.cpp sets it.

    static final class Entry {
        Entry next;
        byte[] key = new byte[16];
        Object[] values = {new Object(), null, null};
    }

    static Entry[] table;
    static byte[] garbage;

    static void fill(Random random) {
        table = new Entry[ENTRIES / 2];
        for (int i = 0; i < ENTRIES; i++) {
            Entry entry = new Entry();
            int bucket = random.nextInt(table.length);
            entry.next = table[bucket];
            table[bucket] = entry;
        }
    }

    /** The processor time of all other threads, which is that of the collections. A busy machine does not stretch it. */
    static long collectorTime() throws IOException {
        File own = new File("/proc/thread-self").getCanonicalFile();
        long sum = 0;
        for (File thread : own.getParentFile().listFiles()) {
            if (!thread.equals(own)) {
                try (BufferedReader times = new BufferedReader(new FileReader(new File(thread, "schedstat")))) {
                    sum += Long.parseLong(times.readLine().split(" ")[0]);
                }
            }
        }
        return sum;
    }

    static long median(long[] times) {
        Arrays.sort(times);
        return times[times.length / 2];
    }

    public static void main(String[] args) throws IOException {
        Random random = new Random(1);
        long[] young = new long[ROUNDS];
        long[] full = new long[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            table = null;
            System.gc();
            fill(random);
            long start = collectorTime();
            for (int bytes = 0; bytes < EDEN_BYTES; bytes += 4096) {
                garbage = new byte[4096];
            }
            long between = collectorTime();
            System.gc();
            young[round] = between - start;
            full[round] = collectorTime() - between;
        }
        System.out.println("probe " + System.getProperty("java.specification.version") + " " + median(young) + " "
                + median(full));
    }
}
