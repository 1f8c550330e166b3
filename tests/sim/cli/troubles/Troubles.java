import java.lang.ref.SoftReference;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Gets a JVM into the trouble that its argument names. */
public class Troubles {
    static final int KB = 1024;
    static final List<Object> kept = new ArrayList<Object>();
    static Object last;

    static void churn(int megabytes) {
        for (int i = 0; i < megabytes * KB; i++) last = new byte[KB];
    }

    static void keep(int megabytes) {
        for (int i = 0; i < megabytes * KB; i++) kept.add(new byte[KB]);
    }

    static void burst() {
        churn(200);
        keep(32);
        churn(600);
    }

    static void leak() {
        try {
            keep(1000);
        } catch (OutOfMemoryError expected) {
            kept.clear();
        }
    }

    static void softCache() {
        for (int i = 0; i < 4000; i++) kept.add(new SoftReference<Object>(new byte[32 * KB]));
    }

    static void classes() {
        for (int i = 0; i < 6000; i++) {
            last = Proxy.newProxyInstance(new URLClassLoader(new URL[0]), new Class<?>[] {Runnable.class},
                                          new Ignore());
        }
    }

    /** Leaves small survivors all over the old generation, and then has large arrays promoted. */
    static void holes() throws InterruptedException {
        List<Object> between = new ArrayList<Object>();
        for (int i = 0; i < 1800; i++) {
            (i % 8 == 0 ? kept : between).add(new byte[16 * KB]);
            if (i % 50 == 0) churn(10);
        }
        between.clear();
        for (int i = 0; i < 10; i++) {
            churn(10);
            Thread.sleep(100);
        }
        kept.add(new byte[9 * KB * KB]);
        churn(60);
    }

    /** Cycles run all the time, beside an eden that fills with small objects. */
    static void fullEden() throws InterruptedException {
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 20 * KB * KB; i++) last = new Object[1];
            Thread.sleep(2500);
        }
    }

    /** Each young collection has something to copy, so that a stop of the process is likely to fall in one. */
    static void busy() {
        Object[] recent = new Object[200000];
        for (int i = 0; i < 30 * KB * KB; i++) recent[i % recent.length] = new byte[16];
    }

    static class Ignore implements java.lang.reflect.InvocationHandler {
        public Object invoke(Object proxy, java.lang.reflect.Method method, Object[] arguments) {
            return null;
        }
    }

    public static void main(String[] arguments) throws Exception {
        Troubles.class.getDeclaredMethod(arguments[0]).invoke(null);
    }
}
