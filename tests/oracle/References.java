import java.lang.ref.SoftReference;
import java.util.Random;

/** The programs that the scenarios finalizer-backlog and soft-cache describe. Each prints one line of figures. */
public class References {
  static final int ARRAY_HEADER = 16;
  static volatile Object sink;
  static long finalizerNanos;

  /** With its array it takes 1 KB. */
  static class Resource {
    final byte[] data = new byte[1024 - 16 - ARRAY_HEADER];

    @Override
    protected void finalize() {
      spin(finalizerNanos);
    }
  }

  static void spin(long nanos) {
    for (long end = System.nanoTime() + nanos; System.nanoTime() < end;) {}
  }

  /** Prints whether it ran out of memory, and the objects that it made. */
  static void backlog(int objects) {
    int made = 0;
    byte[] roomToPrint = new byte[1 << 16];
    try {
      for (; made < objects; made++) {
        sink = new Resource();
        spin(50_000);
      }
    } catch (OutOfMemoryError error) {
      sink = roomToPrint;
    }
    sink = roomToPrint = null;
    System.out.println(new StringBuilder().append(made < objects ? 1 : 0).append(' ').append(made));
  }

  /** Prints the percentage of reads that missed. */
  static void cache(int additions) {
    SoftReference<?>[] entries = new SoftReference<?>[36_000];
    Random random = new Random(1);
    long misses = 0;
    for (int i = 0; i < additions; i++) {
      entries[i < entries.length ? i : random.nextInt(entries.length)] =
          new SoftReference<>(new byte[1024 - ARRAY_HEADER]);
      for (int read = 0; read < 3; read++) {
        if (entries[random.nextInt(Math.min(i + 1, entries.length))].get() == null) misses++;
      }
      for (int piece = 0; piece < 9; piece++) sink = new byte[1024 - ARRAY_HEADER];
      spin(97_000);
    }
    System.out.println(100.0 * misses / (3.0 * additions));
  }

  public static void main(String[] arguments) {
    if (arguments[0].equals("cache")) {
      cache(120_000);
    } else {
      finalizerNanos = 1000 * Long.parseLong(arguments[1]);
      backlog(160_000);
    }
    Runtime.getRuntime().halt(0);
  }
}
