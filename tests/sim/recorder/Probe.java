import java.lang.ref.PhantomReference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Arrays;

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

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "allocate":
        allocate();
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

  static void churn(int count) {
    for (int i = 0; i < count; i++) latest = new long[251];
    latest = null;
  }
}
