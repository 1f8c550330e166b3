import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** Runs one job on several threads, and fails if any of them does. */
final class Workers {
    interface Job {
        void run(int worker) throws Exception;
    }

    static void run(int count, Job job) throws Exception {
        List<FutureTask<Void>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int worker = i;
            tasks.add(new FutureTask<>(() -> {
                job.run(worker);
                return null;
            }));
            new Thread(tasks.get(i)).start();
        }
        for (FutureTask<Void> task : tasks) {
            task.get();
        }
    }
}
