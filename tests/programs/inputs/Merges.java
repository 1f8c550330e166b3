import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.HistogramDiff;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeFormatter;

/** Eight threads merge two edits of a made-up file, print the patch, and keep the latest revisions. Usage: Merges FILES_FOR_EACH */
public final class Merges {
    static final int REVISIONS_KEPT = 40;

    static RawText file(Random random) {
        StringBuilder text = new StringBuilder();
        for (int line = 20 + random.nextInt(1 + random.nextInt(3000)); line > 0; line--) {
            text.append("    total += price(").append(random.nextInt(100000)).append(");\n");
        }
        return new RawText(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    static RawText edited(RawText base, Random random) {
        byte[] bytes = base.getRawContent().clone();
        for (int edit = random.nextInt(8); edit >= 0; edit--) {
            bytes[random.nextInt(bytes.length)] = 'x';
        }
        return new RawText(bytes);
    }

    public static void main(String[] args) throws Exception {
        Workers.run(8, worker -> {
            Random random = new Random(worker);
            Deque<RawText> revisions = new ArrayDeque<>();
            for (int n = Integer.parseInt(args[0]); n > 0; n--) {
                RawText base = file(random);
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                new MergeFormatter().formatMerge(out, new MergeAlgorithm().merge(
                    RawTextComparator.DEFAULT, base, edited(base, random), edited(base, random)),
                    "base", "ours", "theirs", "UTF-8");
                RawText merged = new RawText(out.toByteArray());
                try (DiffFormatter patch = new DiffFormatter(new ByteArrayOutputStream())) {
                    patch.format(new HistogramDiff().diff(RawTextComparator.DEFAULT, base, merged), base, merged);
                }
                revisions.add(merged);
                if (revisions.size() > REVISIONS_KEPT) {
                    revisions.remove();
                }
            }
        });
    }
}
