import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A service that keeps sessions, and part of the way through loads a large archive, which it keeps too. */
public class Archive {
  static byte[] page;

  static void serve(byte[][] sessions, Random random, int requests) {
    for (int request = 0; request < requests; request++) {
      page = new byte[2_000];
      if (random.nextInt(100) < 2) sessions[random.nextInt(sessions.length)] = new byte[2_000];
    }
  }

  public static void main(String[] args) {
    Random random = new Random(1);
    byte[][] sessions = new byte[3_000][];
    serve(sessions, random, 300_000);

    List<byte[]> archive = new ArrayList<>();
    for (int row = 0; row < 15_000; row++) archive.add(new byte[2_000]);

    serve(sessions, random, 600_000);
    System.out.println(archive.size() + " rows kept");
  }
}
