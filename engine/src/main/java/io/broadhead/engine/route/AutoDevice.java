package io.broadhead.engine.route;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.FileException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// The GPU that a query may use when it names no device, and the table by which that is decided.
///
/// Its library is loaded only once the table favours it for some stage.
public final class AutoDevice {
    /// No GPU wins on fewer rows, so small queries need no table.
    private static final int FEWEST_ROWS = 1 << 15;

    /// After so many failures in a row, the GPU is left alone.
    private static final int MOST_FAILURES = 3;

    private static final Optional<AutoDevice> OF_MACHINE = machineTarget().map(target -> new AutoDevice(target, null));
    private static final Map<String, Optional<AutoDevice>> BY_FILE = new ConcurrentHashMap<>();

    private final Target target;
    private final boolean named;
    private final AtomicInteger failures = new AtomicInteger();
    private final Set<String> logged = ConcurrentHashMap.newKeySet();
    private final ForgoneSavings forgone = new ForgoneSavings();
    private volatile @Nullable Crossovers table;
    private volatile @Nullable String trouble;

    private AutoDevice(Target target, @Nullable Crossovers named) {
        this.target = target;
        this.named = named != null;
        this.table = named;
    }

    /// Nothing on a machine that shows no sign of a GPU, unless a table is named.
    ///
    /// @throws FileException if a table is named and cannot be read
    public static Optional<AutoDevice> current() {
        String file = ProcessSetting.ROUTER.value();
        return file == null
                ? OF_MACHINE
                : BY_FILE.computeIfAbsent(file, _ -> {
                    Crossovers named = CrossoversJson.read(Path.of(file));
                    return Optional.of(new AutoDevice(named.target(), named));
                });
    }

    /// Where calibration leaves this machine's table.
    public static Path calibratedFile() {
        return Path.of(System.getProperty("user.home"), ".broadhead", "router.json");
    }

    private static Optional<Target> machineTarget() {
        if (System.getProperty("os.name").startsWith("Mac")) {
            return "aarch64".equals(System.getProperty("os.arch")) ? Optional.of(Target.METAL) : Optional.empty();
        }
        // NVIDIA's driver makes the first, and the Windows Subsystem for Linux the second.
        return new File("/dev/nvidiactl").exists() || new File("/dev/dxg").exists()
                ? Optional.of(Target.CUDA)
                : Optional.empty();
    }

    public Target target() {
        return target;
    }

    /// Whether the table might favour the GPU for so many rows.
    public boolean mayWin(long rows) {
        return named || rows >= FEWEST_ROWS;
    }

    /// The table that was named, or else the one that was calibrated, or else the one that ships.
    public Crossovers table() {
        Crossovers known = table;
        if (known == null) {
            known = calibrated().orElseGet(() -> Crossovers.shipped(target));
            table = known;
        }
        return known;
    }

    private Optional<Crossovers> calibrated() {
        try {
            return Optional.of(calibratedFile())
                    .filter(Files::exists)
                    .map(CrossoversJson::read)
                    .filter(found -> found.target() == target);
        } catch (FileException e) {
            logOnce(e.getMessage() + "; the default table is used");
            return Optional.empty();
        }
    }

    /// Why the GPU is no longer used, if it is not.
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    public ForgoneSavings forgone() {
        return forgone;
    }

    /// Nothing, and [#trouble] from then on, if the module that has it is missing.
    public Optional<Backend> backend() {
        try {
            return Optional.of(Backend.of(target));
        } catch (DeviceException e) {
            giveUp(e);
            return Optional.empty();
        }
    }

    /// Makes the GPU ready. That may bring [#trouble], or show that the calibrated [#table] is another machine's.
    public void open() {
        try {
            String device = Backend.of(target).open();
            if (!named && !List.of("", device).contains(table().device())) {
                table = Crossovers.shipped(target);
            }
        } catch (DeviceException e) {
            giveUp(e);
        }
    }

    private void giveUp(DeviceException cause) {
        trouble = target + " cannot be used: " + cause.getMessage();
        logOnce("Queries run on the CPU, since " + trouble);
    }

    public void succeeded() {
        failures.set(0);
    }

    /// Notes a failure of work that the CPU then does.
    public void failed(DeviceException failure) {
        logOnce("A query ran on the CPU, since " + target + " failed: " + failure.getMessage());
        if (failures.incrementAndGet() >= MOST_FAILURES) {
            trouble = target + " failed " + MOST_FAILURES + " times in a row: " + failure.getMessage();
        }
    }

    /// Messages that differ only in their numbers, such as the size of a buffer, are one.
    private void logOnce(String message) {
        if (logged.add(message.replaceAll("\\d+", ""))) {
            System.getLogger("io.broadhead").log(System.Logger.Level.WARNING, message);
        }
    }
}
