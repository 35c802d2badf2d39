package io.broadhead.engine.schedule;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Numbered tasks, which the calling thread and helpers from a shared pool take in increasing order.
///
/// The failure of the lowest task is the job's, so it does not depend on timing.
public final class Job {
    private static final ThreadPoolExecutor POOL = newPool();

    private final Context context;
    private final AtomicInteger next = new AtomicInteger();
    private final Phaser running = new Phaser(1);
    private volatile int end;

    /// The first task that was held back by a pause, or -1.
    private int paused = -1;

    private @Nullable Throwable failure;

    public Job(Context context, int tasks) {
        this.context = context;
        this.end = tasks;
    }

    private static ThreadPoolExecutor newPool() {
        int size = Math.max(4, Runtime.getRuntime().availableProcessors());
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                size,
                size,
                30,
                java.util.concurrent.TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform()
                        .daemon()
                        .inheritInheritableThreadLocals(false)
                        .name("broadhead-worker-", 1)
                        .factory());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /// How many threads the job asks for.
    public int threads() {
        return Math.clamp(Math.min(end, context.threads()), 1, POOL.getMaximumPoolSize() + 1);
    }

    /// Runs the tasks, and returns only once every thread has stopped. Each thread that gets a task asks for
    /// one worker.
    public void run(Supplier<IntConsumer> newWorker) {
        for (int helpers = threads() - 1; helpers > 0; helpers--) {
            POOL.execute(() -> help(newWorker));
        }
        work(newWorker);
        running.arriveAndAwaitAdvance();
        context.checkCancelled();
        rethrow();
    }

    /// A helper that starts after the job has ended finds no task, so the caller never waits for a busy pool.
    private void help(Supplier<IntConsumer> newWorker) {
        running.register();
        try {
            work(newWorker);
        } finally {
            running.arriveAndDeregister();
        }
    }

    private void work(Supplier<IntConsumer> newWorker) {
        IntConsumer worker = null;
        for (int task = next.getAndIncrement(); task < end; task = next.getAndIncrement()) {
            try {
                context.checkCancelled();
                worker = worker == null ? newWorker.get() : worker;
                worker.accept(task);
            } catch (RuntimeException | Error e) {
                stopAt(task, e);
            }
        }
    }

    /// Says that the tasks from this one on are not needed, and that their failures do not count.
    public void skipFrom(int task) {
        stopAt(task, null);
    }

    /// Starts no more tasks, so that [#run] returns once those in hand are done.
    public synchronized void pause() {
        if (paused < 0) {
            paused = next.getAndSet(end);
        }
    }

    /// Says whether a pause held tasks back, which the next [#run] then takes up.
    public synchronized boolean resume() {
        boolean more = paused >= 0 && paused < end;
        if (more) {
            next.set(paused);
            paused = -1;
        }
        return more;
    }

    private synchronized void stopAt(int task, @Nullable Throwable cause) {
        if (task < end || (task == end && cause == null)) {
            end = task;
            failure = cause;
        }
    }

    private synchronized void rethrow() {
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }
}
