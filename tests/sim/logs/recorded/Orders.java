import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

// Serves orders, keeps as many as its argument says in a burst, and serves more. It then prints what the JVM's management
// beans said of each step of each pause, to the byte: a witness that is independent of the log.
public class Orders {
    static final byte[][] recent = new byte[300][];
    static byte[] last;

    static void serve(int count) {
        for (int i = 0; i < count; i++) {
            last = new byte[1000];
            if (i % 40 == 0) recent[i / 40 % recent.length] = last;
        }
    }

    static long used(Map<String, MemoryUsage> pools, String names) {
        long sum = 0;
        for (Map.Entry<String, MemoryUsage> pool : pools.entrySet()) {
            if (pool.getKey().matches(".*(" + names + ").*")) sum += pool.getValue().getUsed();
        }
        return sum;
    }

    public static void main(String[] arguments) throws Exception {
        final Queue<Object> notices = new ConcurrentLinkedQueue<>();
        NotificationListener listener = new NotificationListener() {
            public void handleNotification(Notification notice, Object unused) {
                notices.add(notice.getUserData());
            }
        };
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) bean).addNotificationListener(listener, null, null);
        }
        serve(30_000);
        byte[][] kept = new byte[Integer.parseInt(arguments[0])][];
        for (int i = 0; i < kept.length; i++) kept[i] = new byte[1000];
        for (int i = 0; i < 10; i++) {
            serve(6_000);
            Thread.sleep(30);  // CMS gets time to finish a cycle.
        }
        last = kept[0];
        kept = null;
        System.gc();
        serve(20_000);
        Thread.sleep(500);

        Object[] all = notices.toArray();
        System.out.println("kind,young_before,young_after,old_before,old_after");
        for (Object notice : all) {
            GarbageCollectionNotificationInfo step = GarbageCollectionNotificationInfo.from((CompositeData) notice);
            Map<String, MemoryUsage> before = step.getGcInfo().getMemoryUsageBeforeGc();
            Map<String, MemoryUsage> after = step.getGcInfo().getMemoryUsageAfterGc();
            System.out.println((step.getGcAction().contains("minor") ? "young" : "full")
                + "," + used(before, "Eden|Survivor") + "," + used(after, "Eden|Survivor")
                + "," + used(before, "Old|Tenured") + "," + used(after, "Old|Tenured"));
        }
    }
}
