import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Four threads pack made-up files into .tar.bz2 archives in the heap, and keep the latest. Usage: Backups ARCHIVES_FOR_EACH */
public final class Backups {
    static final int ARCHIVES_KEPT = 40;

    static byte[] archive(Random random) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new BZip2CompressorOutputStream(out, 1))) {
            for (int n = random.nextInt(20); n >= 0; n--) {
                byte[] file = new byte[random.nextInt(8000)];
                random.nextBytes(file);
                TarArchiveEntry entry = new TarArchiveEntry("file" + n);
                entry.setSize(file.length);
                tar.putArchiveEntry(entry);
                tar.write(file);
                tar.closeArchiveEntry();
            }
        }
        return out.toByteArray();
    }

    public static void main(String[] args) throws Exception {
        Workers.run(4, worker -> {
            Random random = new Random(worker);
            Deque<byte[]> archives = new ArrayDeque<>();
            for (int n = Integer.parseInt(args[0]); n > 0; n--) {
                archives.add(archive(random));
                if (archives.size() > ARCHIVES_KEPT) {
                    archives.remove();
                }
            }
        });
    }
}
