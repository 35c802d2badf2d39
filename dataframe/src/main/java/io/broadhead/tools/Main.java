package io.broadhead.tools;

import io.broadhead.Device;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.engine.route.CrossoversJson;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.DeviceException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/// Runs `doctor` or `calibrate`. It exits with 1 if a device is unsound or missing, and with 2 on a mistake in the
/// arguments.
public final class Main {
    private static final String USAGE = """
            usage: doctor    [--rows N] [--seconds S]
                   calibrate [--rows N] [--seconds S] [--output FILE]

              --rows     of the timed queries (4000000)
              --seconds  how long to time each query on each device (0.2)
              --output   where to write the router's table (.broadhead/router.json in the home folder)
            """;

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(List.of(arguments), System.out));
    }

    /// Gives the exit status.
    public static int run(List<String> arguments, PrintStream out) {
        Map<String, String> options = new HashMap<>();
        for (int i = 2; i < arguments.size(); i += 2) {
            options.put(arguments.get(i - 1), arguments.get(i));
        }
        String command = arguments.size() % 2 == 1 ? arguments.getFirst() : "";
        String rows = Objects.requireNonNullElse(options.remove("--rows"), "4000000");
        String seconds = Objects.requireNonNullElse(options.remove("--seconds"), "0.2");
        String output = command.equals("calibrate") ? options.remove("--output") : null;
        if (!command.matches("doctor|calibrate")
                || !options.isEmpty()
                || !rows.matches("[1-9]\\d{0,8}")
                || !seconds.matches("\\d{1,3}(\\.\\d+)?")) {
            out.print(USAGE);
            return 2;
        }
        Stopwatch stopwatch = new Stopwatch(Duration.ofMillis((long) (1000 * Double.parseDouble(seconds))));
        try {
            if (command.equals("doctor")) {
                return new Doctor(Integer.parseInt(rows), stopwatch, out).examine() ? 0 : 1;
            }
            Path file = output == null ? AutoDevice.calibratedFile() : Path.of(output);
            CrossoversJson.write(
                    new Calibration(Target.valueOf(gpu().name()), Integer.parseInt(rows), stopwatch).measure(out),
                    file);
            out.println("Wrote " + file);
            return 0;
        } catch (BroadheadException e) {
            out.println("error: " + e.getMessage());
            return 1;
        }
    }

    /// The machine's GPU, which is open.
    ///
    /// @throws DeviceException with the reason for each kind, if there is none
    public static Device gpu() {
        StringJoiner reasons = new StringJoiner("; ", "there is no GPU to use: ", "");
        for (Target target : List.of(Target.METAL, Target.CUDA)) {
            try {
                var _ = Backend.of(target).open();
                return Device.valueOf(target.name());
            } catch (DeviceException e) {
                reasons.add(e.getMessage());
            }
        }
        throw new DeviceException(reasons.toString());
    }
}
