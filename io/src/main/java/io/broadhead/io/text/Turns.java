package io.broadhead.io.text;

import io.broadhead.expr.QueryCancelledException;
import org.jspecify.annotations.Nullable;

/// Lets numbered tasks pass each of a few stages in order. A task that fails takes all later ones with it.
final class Turns {
    private final int[] next;
    private int failed = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    Turns(int stages) {
        this.next = new int[stages];
    }

    /// Waits until all tasks before this one have passed a stage.
    synchronized void await(int stage, int task) {
        while (next[stage] < task) {
            if (failed <= next[stage] && failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failed <= next[stage] && failure instanceof Error error) {
                throw error;
            }
            try {
                wait();
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
                throw QueryCancelledException.interrupted();
            }
        }
    }

    synchronized void pass(int stage) {
        next[stage]++;
        notifyAll();
    }

    synchronized void fail(int task, Throwable cause) {
        if (task < failed) {
            failed = task;
            failure = cause;
        }
        notifyAll();
    }
}
