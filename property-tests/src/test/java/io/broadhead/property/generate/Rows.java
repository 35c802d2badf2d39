package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Printer;
import io.broadhead.lazy.scan.ScanSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A table as plain values, one list for each column. It has at least one column.
public record Rows(Schema schema, List<List<Scalar>> columns) implements ScanSource {
    /// The rows in a word of a bitmap, in a batch, and in two batches.
    private static final List<Integer> BOUNDARIES = List.of(64, 64, 64, 128, 2048, 2048, 4096);

    private static final int MOST_SHOWN = 20;

    /// Names columns of these types.
    static Schema schemaOf(List<DataType> types, boolean tame, Dice dice) {
        List<String> names = new ArrayList<>();
        for (DataType type : types) {
            String floats = tame || dice.oneIn(4) ? Names.QUARTERS : Names.FLOATS;
            names.add((type.decoded() instanceof DataType.Floating ? floats : Names.OTHER) + names.size());
        }
        return Schema.of(names, types);
    }

    static Rows of(Schema schema, boolean tame, Dice dice) {
        int count = switch (dice.between(1, 8)) {
            case 1 -> dice.between(0, 2);
            case 2, 3, 4 -> dice.pick(BOUNDARIES) + dice.between(-1, 1);
            default -> dice.between(3, 40);
        };
        return of(schema, count, tame, List.of(3, 20, 20, count + 1), dice);
    }

    /// Rows whose columns often have very many distinct values.
    static Rows varied(Schema schema, int count, Dice dice) {
        return of(schema, count, false, List.of(20, 2000, count, count), dice);
    }

    private static Rows of(Schema schema, int count, boolean tame, List<Integer> cardinalities, Dice dice) {
        List<List<Scalar>> columns = new ArrayList<>();
        for (String name : schema.names()) {
            DataType type = schema.dtype(name);
            boolean small = tame || name.startsWith(Names.QUARTERS);
            List<Scalar> distinct = dice.several(1, dice.pick(cardinalities), () -> Values.of(type, small, dice));
            columns.add(column(distinct, count, dice));
        }
        return new Rows(schema, columns);
    }

    static Rows empty(Schema schema) {
        return new Rows(schema, Collections.nCopies(schema.size(), List.of()));
    }

    /// Values repeat, alone or in runs, so that there are groups, ties, and whole words of nulls.
    private static List<Scalar> column(List<Scalar> distinct, int count, Dice dice) {
        Scalar nothing = Scalar.of(distinct.getFirst().dtype(), null);
        int nullPercent = dice.pick(List.of(0, 0, 0, 0, 3, 10, 10, 30, 30, 30, 90, 100));
        int longestRun = dice.oneIn(4) ? 1 + count / 4 : 1;
        List<Scalar> values = new ArrayList<>();
        while (values.size() < count) {
            Scalar value = dice.between(1, 100) <= nullPercent ? nothing : dice.pick(distinct);
            values.addAll(Collections.nCopies(dice.between(1, longestRun), value));
        }
        return values.subList(0, count);
    }

    /// This table with other values in its first column.
    Rows withFirst(Recipe.Subject subject, Dice dice) {
        DataType type = schema.dtypes().getFirst();
        List<List<Scalar>> changed = new ArrayList<>(columns);
        changed.set(
                0,
                column(
                        dice.several(
                                8, 40, () -> Scalar.of(type, subject.value().apply(type.decoded(), dice))),
                        count(),
                        dice));
        return new Rows(schema, changed);
    }

    public int count() {
        return columns.getFirst().size();
    }

    public Rows keeping(IntPredicate row) {
        return new Rows(
                schema,
                columns.stream()
                        .map(column -> IntStream.range(0, count())
                                .filter(row)
                                .mapToObj(column::get)
                                .toList())
                        .toList());
    }

    /// This table without one column, or without a run of rows, the longest runs first.
    public Stream<Rows> simpler() {
        Stream<Rows> narrower = IntStream.range(0, schema.size() > 1 ? schema.size() : 0)
                .mapToObj(i -> new Rows(schema.select(Lists.without(schema.names(), i)), Lists.without(columns, i)));
        Stream<Rows> shorter = Stream.iterate(count(), run -> run > 0, run -> run / 2)
                .flatMap(run -> IntStream.range(0, Math.min(MOST_SHOWN, Math.ceilDiv(count(), run)))
                        .mapToObj(part -> keeping(row -> row / run != part)));
        return Stream.concat(narrower, shorter);
    }

    @Override
    public String describe() {
        return count() + " rows";
    }

    @Override
    public String toString() {
        return IntStream.range(0, schema.size())
                .mapToObj(i -> schema.names().get(i) + ": " + schema.dtypes().get(i) + " "
                        + columns.get(i).stream()
                                .limit(MOST_SHOWN)
                                .map(Printer::value)
                                .toList())
                .collect(Collectors.joining("\n", describe() + "\n", ""));
    }
}
