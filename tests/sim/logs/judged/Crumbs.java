import java.util.LinkedList;
import java.util.List;

// Leaks such small objects that the last full collections each still free a little. It ends out of memory.
public class Crumbs {
    static byte[] scrap;

    public static void main(String[] arguments) {
        List<byte[]> kept = new LinkedList<>();
        while (true) {
            kept.add(new byte[300]);
            for (int i = 0; i < 5; i++) scrap = new byte[100];
        }
    }
}
