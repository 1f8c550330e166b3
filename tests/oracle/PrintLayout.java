import java.lang.reflect.Field;

import sun.misc.Unsafe;

/** Prints where an instance's first field and a byte array's first element lie, and the size of a pointer. */
public final class PrintLayout {
  byte first;

  public static void main(String[] arguments) throws Exception {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    Unsafe unsafe = (Unsafe) field.get(null);
    System.out.println("layout " + unsafe.objectFieldOffset(PrintLayout.class.getDeclaredField("first")) + " "
        + unsafe.arrayBaseOffset(byte[].class) + " " + unsafe.arrayIndexScale(Object[].class));
  }
}
