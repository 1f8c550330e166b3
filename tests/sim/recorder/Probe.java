import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.PhantomReference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** What the recorder's tests record. They know its objects by their sizes. */
public class Probe {
  static Object[] table;
  static volatile Object latest;

  static final class Finalizable {
    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
      latest = null;
    }
  }

  static class Base {
    byte first;
  }

  static class Middle extends Base {
    byte second;
  }

  static final class WithGaps extends Middle {
    byte third;
    long wide;
    Object pointer;
  }

  static final class WithStatics {
    static long first, second;
    static Object third;
  }

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "allocate":
        allocate();
        break;
      case "shapes":
        measureOddObjects(); // The first call also loads classes.
        System.out.println(measureOddObjects());
        break;
      case "map":
        fillMap();
        break;
      case "weak-keys":
        fillWeakMap();
        break;
      case "hoard":
        table = new Object[200_000];
        for (int i = 0; i < table.length; i++) table[i] = new Object();
        churn(50_000);
        break;
      case "echo":
        System.out.println(Arrays.toString(args) + (char) System.in.read());
        System.err.println("complaint");
        System.exit(7);
        break;
      case "throw":
        throw new IllegalStateException();
      case "serve":
        churn(4000);
        System.gc();
        Thread.sleep(1000);
        System.out.println("still running");
        break;
      default:
        // Has a signal, such as KILL, sent to itself or to gcsim.
        churn(4000); // Far more than the pipe to gcsim holds, so that some of it has been written.
        ProcessHandle self = ProcessHandle.current();
        ProcessHandle target = args[1].equals("self") ? self : self.parent().get();
        new ProcessBuilder("sh", "-c", "kill -" + args[0] + " " + target.pid()).start();
        Thread.sleep(60_000);
        System.out.println("still running");
    }
  }

  static void allocate() throws InterruptedException {
    table = new Object[1000];
    for (int i = 0; i < 100; i++) table[i] = new long[333];
    Thread worker = new Thread(() -> churn(1000));
    worker.start();
    worker.join();
    Arrays.fill(table, 0, 60, null);
    table[0] = new WeakReference<>(table[97]);
    table[1] = new SoftReference<>(table[98]);
    table[2] = new PhantomReference<>(table[99], null);
    table[3] = new Finalizable();
    Thread.sleep(100);
    System.gc();
  }

  /** The bytes that the JVM counts for objects whose size is not just that of their declared fields. */
  static long measureOddObjects() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] thread = {Thread.currentThread().getId()};
    long before = threads.getThreadAllocatedBytes(thread)[0];
    latest = new long[251];
    latest = new Object();
    latest = new WithGaps();
    latest = new byte[3];
    latest = new String[3];
    latest = new Thread("padded before JDK 19");
    latest = new ClassLoader() {};
    if (table != null) latest = new WithStatics(); // Its Class is made now.
    table = new Object[] {new SoftReference<>(thread), new WeakHashMap<>(Map.of(thread, 1))};
    latest = new long[251];
    long after = threads.getThreadAllocatedBytes(thread)[0];
    long ofAsking = threads.getThreadAllocatedBytes(thread)[0] - after;
    return after - before - ofAsking;
  }

  /** Small objects that are mostly header and pointers, so that the layout decides much. */
  static void fillMap() {
    Map<Long, Object[]> rows = new TreeMap<>();
    for (long row = 0; row < 600_000; row++) {
      Object[] cells = new Object[7];
      latest = cells;
      if (row % 5 == 0) rows.put(row * 7919 % 100_000, cells);
    }
  }

  /** Each key dies at once, but its value lasts until a collection has found that out. */
  static void fillWeakMap() {
    Map<Object, long[]> values = new WeakHashMap<>();
    for (int i = 0; i < 4000; i++) {
      values.put(new Object(), new long[251]);
      churn(9);
    }
    latest = values;
  }

  static void churn(int count) {
    for (int i = 0; i < count; i++) latest = new long[251];
    latest = null;
  }
}
