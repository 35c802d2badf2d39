package io.broadhead.io.dataset;

import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/// Recognizes folders whose rows are not simply those of their files: a table format's log says which files count, and
/// which of their rows were deleted.
final class ManagedFolders {
    /// It lies in a folder for as long as a write moves files in and out.
    static final String WRITE_MARKER = "_broadhead_write_in_progress";

    private static final String ICEBERG_METADATA = "metadata";
    private static final String ICEBERG_DATA = "data";

    private ManagedFolders() {}

    /// @param holds whether the folder has an entry of a name
    static void refuse(Path folder, Predicate<String> holds) {
        if (holds.test("_delta_log")) {
            throw table(folder, "a Delta Lake");
        }
        if (holds.test(".hoodie")) {
            throw table(folder, "a Hudi");
        }
        if (holds.test(ICEBERG_METADATA) && describesIceberg(folder.resolve(ICEBERG_METADATA))) {
            throw table(folder, "an Iceberg");
        }
        if (holds.test(WRITE_MARKER)) {
            throw new Unreadable("a write to " + Quoting.quote(folder.toString())
                    + " is under way or was cut off, so files may be missing; if none is running, check them and delete "
                    + WRITE_MARKER);
        }
    }

    /// Refuses a folder that is a partition, or the data, of a managed one.
    static void refuseAround(Path folder) {
        Path inner = folder.toAbsolutePath().normalize();
        while (inner.getParent() instanceof Path outer
                && (Listing.nameOf(inner).equals(ICEBERG_DATA)
                        || Partition.parse(Listing.nameOf(inner)).isPresent())) {
            refuse(outer, name -> Files.exists(outer.resolve(name)));
            inner = outer;
        }
    }

    private static boolean describesIceberg(Path metadata) {
        return Files.isDirectory(metadata)
                && Unreadable.guard(metadata, () -> Listing.childrenOf(metadata)).stream()
                        .anyMatch(file -> Listing.nameOf(file).contains(".metadata.json"));
    }

    private static Unreadable table(Path folder, String kind) {
        return new Unreadable(Quoting.quote(folder.toString()) + " is " + kind
                + " table, whose files also hold rows that were deleted or replaced; use a library for that format");
    }
}
