import java.lang.ref.SoftReference;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

// Serves requests, gets into the trouble that its first argument names, and serves more.
public class Shop {
    static final byte[][] sessions = new byte[1200][];
    static final List<Object> kept = new ArrayList<>();
    static byte[] page, upload;
    static int served;

    static void serve(int count) {
        for (int i = 0; i < count; i++) {
            page = new byte[1500];
            if (++served % 25 == 0) sessions[served / 25 % sessions.length] = page;
        }
    }

    static void trouble(String name, int count) {
        for (int i = 0; i < count; i++) {
            switch (name) {
                case "keep": kept.add(new byte[1500]); break;
                case "huge": page = new byte[1 << 30]; break;
                case "soft": kept.add(new SoftReference<>(new byte[1 << 20])); break;
                case "large": serve(300 + i * 7919 % 2000); upload = new byte[(1 + i * 37 % 40) << 17]; break;
                case "calls": serve(12_000); System.gc(); break;
                case "classes":
                    ClassLoader loader = new URLClassLoader(new URL[0]);
                    Object proxy = Proxy.getProxyClass(loader, Runnable.class);
                    if (i % 2 == 0) kept.add(proxy);
                    break;
                default: throw new IllegalArgumentException(name);
            }
        }
    }

    public static void main(String[] arguments) {
        serve(50_000);
        try {
            trouble(arguments[0], Integer.parseInt(arguments[1]));
        } catch (OutOfMemoryError error) {
            kept.clear();
            System.out.println("ran out of memory");
        }
        serve(120_000);
    }
}
