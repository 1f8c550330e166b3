/** Drops four million arrays, keeps a burst of them for good, and drops six million more. Usage: BurstLockIn MEGABYTES */
public final class BurstLockIn {
    static Object sink;
    static Object[] kept;

    static void drop(int count) {
        for (int i = 0; i < count; i++) {
            sink = new byte[1000];
        }
    }

    public static void main(String[] args) {
        drop(4000000);
        kept = new Object[Integer.parseInt(args[0]) * 1024];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = new byte[1008];
        }
        drop(6000000);
    }
}
