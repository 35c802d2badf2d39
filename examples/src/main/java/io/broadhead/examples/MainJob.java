package io.broadhead.examples;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.expr.BroadheadException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Scans a Parquet file, filters it, groups it and prints the ten largest groups.
public final class MainJob {
    private static final String USAGE =
            "usage: bin/demo [--device=auto|cpu|metal|cuda] [FILE [KEY_COLUMN NUMBER_COLUMN]]";
    private static final String DEVICE_FLAG = "--device=";

    private MainJob() {}

    public static void main(String[] arguments) {
        List<String> words = new ArrayList<>(List.of(arguments));
        String deviceName = !words.isEmpty() && words.getFirst().startsWith(DEVICE_FLAG)
                ? words.removeFirst().substring(DEVICE_FLAG.length())
                : "auto";
        Optional<Device> device = Stream.of(Device.values())
                .filter(known -> known.name().equalsIgnoreCase(deviceName))
                .findFirst();
        if (device.isEmpty()
                || words.size() == 2
                || words.size() > 3
                || words.stream().anyMatch(word -> word.startsWith("--"))) {
            System.err.println(USAGE);
            System.exit(2);
        }
        try {
            LazyFrame rows = LazyFrame.scan(words.isEmpty() ? writeSample() : words.getFirst());
            run(words.size() == 3 ? totals(rows, words.get(1), words.get(2)) : guess(rows), device.orElseThrow());
        } catch (BroadheadException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(1);
        }
    }

    private static String writeSample() {
        String file = System.getProperty("broadhead.sample", "sample-flights.parquet");
        SampleFlights.make().write(file);
        System.out.println("Wrote made-up flights to " + file + "\n");
        return file;
    }

    private static LazyFrame lateLongFlights(LazyFrame flights) {
        return flights.filter(col("delay").gt(15).and(col("distance").ge(500)))
                .groupBy("origin")
                .agg(col("delay").sum().alias("total"), col("delay").mean().alias("mean"), len())
                .sort(desc("total"))
                .head(10);
    }

    private static LazyFrame totals(LazyFrame rows, String key, String number) {
        return rows.filter(col(number).isNotNull())
                .groupBy(key)
                .agg(
                        col(number).sum().alias(number + " total"),
                        col(number).mean().alias(number + " mean"),
                        len().alias(number + " rows"))
                .sort(desc(number + " total"))
                .head(10);
    }

    /// The flights query where it fits, and else the first number by the first string or other column.
    private static LazyFrame guess(LazyFrame rows) {
        Schema schema = rows.schema();
        if (schema.names().containsAll(List.of("origin", "delay", "distance"))) {
            return lateLongFlights(rows);
        }
        Optional<String> number = schema.names().stream()
                .filter(name -> isNumber(schema.dtype(name).decoded()))
                .findFirst();
        if (number.isEmpty()) {
            throw new InvalidQueryException("the file has no numbers to add up; its columns are " + schema);
        }
        String key = schema.names().stream()
                .filter(name -> !name.equals(number.get()))
                .min(Comparator.comparing(name -> !schema.dtype(name).decoded().equals(DataType.STRING)))
                .orElse(number.get());
        return totals(rows, key, number.get());
    }

    private static boolean isNumber(DataType type) {
        return type instanceof DataType.Int || type instanceof DataType.Floating || type instanceof DataType.Decimal;
    }

    private static void run(LazyFrame query, Device device) {
        Profile profile = query.profile(QueryOptions.defaults().withDevice(device));
        System.out.println(profile.result() + "\n\n" + profile + "\n");
        System.out.println("device: "
                + profile.operators().stream()
                        .map(Profile.Operator::device)
                        .max(Comparator.naturalOrder())
                        .orElseThrow());
    }
}
