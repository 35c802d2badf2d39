package io.broadhead.engine.sort;

import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import java.util.List;

/// Some neighbouring positions, and the threads that share the work on them.
record Stretch(int from, int to, Context context) {
    interface Task<T> {
        T run(int from, int to);
    }

    /// The result for each thread's part, in order. The parts are the same each time.
    <T> List<T> map(Task<T> task) {
        List<Stripe> stripes = stripes();
        return context.map(
                stripes.size(),
                i -> task.run(stripes.get(i).from(), stripes.get(i).to()));
    }

    void forEach(Items.Run task) {
        Stripe.forEach(to - from, context, stripe -> task.accept(from + stripe.from(), from + stripe.to()));
    }

    List<Stripe> stripes() {
        return Stripe.cut(to - from, context.threads()).stream()
                .map(stripe -> new Stripe(from + stripe.from(), from + stripe.to()))
                .toList();
    }
}
