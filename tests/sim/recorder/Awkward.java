import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.jar.Attributes;
import java.util.zip.Deflater;

/** Things that real programs do, and that must neither harm them nor spoil their traces. */
public class Awkward {
  static volatile Object kept;

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "dump":
        HotSpotDiagnosticMXBean jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        kept = new Object[] {new long[333]};
        System.gc();
        kept = null;
        Probe.churn(10);
        jvm.dumpHeap("heap.hprof", true);
        Probe.churn(300);
        break;
      case "compress":
        compressForEver();
        Probe.churn(3000);
        break;
      case "queue":
        // Each array outlives several young collections of a small heap, and so dies old.
        Object[] queue = new Object[500];
        for (int i = 0; i < 10_000; i++) queue[i % queue.length] = new long[251];
        break;
      case "fork":
        fork();
        break;
      case "describe":
        System.out.println(ManagementFactory.getGarbageCollectorMXBeans().get(0).getName());
        System.out.println(System.getProperty("mine") + " " + System.getenv("_JAVA_OPTIONS"));
        break;
      case "archived":
        // From JDK 21 on, the heap has objects of this class before the class is linked.
        kept = new Object[] {new long[333], new Attributes.Name("Mine")};
        break;
      default:
        break;
    }
    System.out.println("done");
  }

  /** The deflater works in a JNI critical section. */
  static void compressForEver() throws InterruptedException {
    byte[] input = new byte[300_000];
    byte[] output = new byte[400_000];
    new Random(7).nextBytes(input);
    CountDownLatch begun = new CountDownLatch(1);
    Thread thread = new Thread(() -> {
      for (Deflater deflater = new Deflater(); ; deflater.reset()) {
        deflater.setInput(input);
        deflater.finish();
        deflater.deflate(output);
        begun.countDown();
      }
    });
    thread.setDaemon(true);
    thread.start();
    begun.await();
  }

  /** Starts a JVM with this one's options and G1, through a shell that has a file open on every low descriptor. */
  static void fork() throws Exception {
    List<String> words = new ArrayList<>(List.of(new File(System.getProperty("java.home"), "bin/java").getPath()));
    words.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.add("-XX:+UseG1GC -cp \"$0\" Awkward idle 3>>own 4>>own 5>>own 6>>own 7>>own 8>>own 9>>own");
    ProcessBuilder child = new ProcessBuilder("sh", "-c", String.join(" ", words), System.getProperty("java.class.path"));
    System.out.println("child " + child.inheritIO().start().waitFor());
  }
}
