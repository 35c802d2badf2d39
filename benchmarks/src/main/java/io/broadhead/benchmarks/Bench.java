package io.broadhead.benchmarks;

import java.io.IOException;
import java.util.List;

/// The entry point. It exits with 1 if a result of Broadhead's is wrong, and with 2 on a mistake in the
/// arguments.
public final class Bench {
    private Bench() {}

    public static void main(String[] arguments) throws IOException {
        if (List.of(arguments).contains("--help")) {
            System.out.print(Options.USAGE);
            return;
        }
        Options options;
        try {
            options = Options.parse(List.of(arguments));
        } catch (IllegalArgumentException e) {
            System.err.println("error: " + e.getMessage() + "; see bin/bench --help");
            System.exit(2);
            return;
        }
        System.out.printf(
                "%s on %s, %d threads, JDK %s%n",
                System.getProperty("os.name"), System.getProperty("os.arch"), options.threads(), Runtime.version());
        options.engines().stream()
                .filter(engine -> !engine.isInstalled())
                .forEach(engine -> System.out.println(Options.label(engine) + " is left out: it needs "
                        + (engine == Engine.PYARROW ? "-Dbroadhead.python." : "Node 20 and npm.")));
        boolean right = true;
        for (Options.Part part : options.parts()) {
            switch (part) {
                case COMPARE -> {
                    for (Suite suite : options.suites()) {
                        right &= Comparison.run(suite, options);
                    }
                }
                case SHAPES -> right &= NewShapes.run(Workload.prepare(Suite.BASICS, options), options);
                case LOOP -> MemoryLoop.run(Workload.prepare(Suite.BASICS, options), options);
                case CALLS -> right &= SmallCalls.run(options);
                case GROWTH -> right &= Growth.run(options);
            }
        }
        System.exit(right ? 0 : 1);
    }
}
