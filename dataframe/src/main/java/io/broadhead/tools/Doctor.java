package io.broadhead.tools;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.engine.route.ProcessSetting;
import io.broadhead.engine.route.Workload;
import io.broadhead.engine.route.Workload.Kind;
import io.broadhead.engine.route.Workload.Values;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.DeviceException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// Reports on this machine's devices, in a form that suits a bug report.
record Doctor(int rows, Stopwatch stopwatch, PrintStream out) {
    /// None adds floats, so each has one right answer.
    private static final List<Workload> TRIED = List.of(
            new Workload(Kind.FILTER, Values.INTEGERS),
            new Workload(Kind.PROJECTION, Values.STRINGS),
            new Workload(Kind.TRANSCENDENTAL, Values.FLOATS),
            new Workload(Kind.AGGREGATE, Values.INTEGERS),
            new Workload(Kind.MANY_GROUPS, Values.STRINGS),
            new Workload(Kind.SORT, Values.FLOATS),
            new Workload(Kind.LARGE_JOIN, Values.INTEGERS),
            new Workload(Kind.WINDOW, Values.INTEGERS));

    /// Says whether every GPU that opened gave the CPU's answers.
    boolean examine() {
        out.printf(
                "%s %s on %s, %d threads, %s %s%n",
                System.getProperty("os.name"),
                System.getProperty("os.version"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.vm.name"),
                Runtime.version());
        out.println(
                "Queries that name no device use " + Objects.requireNonNullElse(ProcessSetting.DEVICE.value(), "auto")
                        + AutoDevice.current().map(Doctor::describe).orElse(", and the router sees no GPU"));
        boolean sound = true;
        for (Target target : List.of(Target.METAL, Target.CUDA)) {
            out.println();
            sound &= !opens(target) || answers(Device.valueOf(target.name()));
        }
        return sound;
    }

    private static String describe(AutoDevice device) {
        String calibrated = device.table().device();
        return ", and the router has "
                + (calibrated.isEmpty()
                        ? "the default table for " + device.target()
                        : "a table that was calibrated on " + calibrated);
    }

    private boolean opens(Target target) {
        try {
            Backend gpu = Backend.of(target);
            out.println(target + ": " + gpu.describe());
            out.printf(
                    Locale.ROOT,
                    "It passed the known-answer check, and copies %.1f GB/s.%n",
                    gpu.copyBytesPerSecond(4L * Long.BYTES * rows) / 1e9);
            return true;
        } catch (DeviceException e) {
            out.println(target + " cannot be used: " + e.getMessage());
            return false;
        }
    }

    private boolean answers(Device gpu) {
        Probes probes = new Probes(rows);
        out.printf(
                Locale.ROOT,
                "%-28s %10s %10s  answer%n",
                String.format(Locale.ROOT, "%,d rows", rows),
                "CPU ms",
                gpu + " ms");
        boolean right = true;
        for (Workload workload : TRIED) {
            out.printf("%-28s ", workload);
            try {
                right &= answers(probes.query(workload), gpu);
            } catch (BroadheadException e) {
                out.println("FAILED: " + e.getMessage());
                right = false;
            }
        }
        return right;
    }

    private boolean answers(LazyFrame query, Device gpu) {
        Profile profile = query.profile(QueryOptions.defaults().withDevice(gpu));
        boolean ran = profile.operators().stream().anyMatch(operator -> operator.device() == gpu);
        boolean same =
                profile.result().equals(query.collect(QueryOptions.defaults().withDevice(Device.CPU)));
        out.printf(
                Locale.ROOT,
                "%10.2f %10.2f  %s%n",
                stopwatch.collect(query, Device.CPU) / 1e6,
                stopwatch.collect(query, gpu) / 1e6,
                !same ? "WRONG" : ran ? "right" : "LEFT TO THE CPU");
        return ran && same;
    }
}
