package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Draws from all of Arrow's types, in every layout and nested in one another.
public final class EveryType {
    private static final List<DataType> NAMED = List.of(
            DataType.NULL,
            DataType.FLOAT16,
            DataType.DATE64,
            DataType.LARGE_STRING,
            DataType.STRING_VIEW,
            DataType.BINARY,
            DataType.LARGE_BINARY,
            DataType.BINARY_VIEW,
            DataType.INTERVAL,
            DataType.INTERVAL_MONTHS,
            DataType.INTERVAL_DAY_TIME);

    private static final DataType FEW_CATEGORIES = DataType.enumOf(List.of("low", "", "hé;2", "high"));

    private EveryType() {}

    /// A type with up to `depth` nested ones around its leaves.
    public static DataType of(int depth, Dice dice) {
        return wrapped(depth == 0 || dice.oneIn(2) ? flat(dice) : nested(() -> of(depth - 1, dice), dice), dice);
    }

    /// A flat type of each kind and width, with no dictionary, runs or extension around it.
    public static List<DataType> eachFlat(Dice dice) {
        Supplier<TimeUnit> unit = () -> dice.pick(List.of(TimeUnit.values()));
        List<DataType> others = List.of(
                DataType.BOOLEAN,
                DataType.FLOAT32,
                DataType.FLOAT64,
                DataType.STRING,
                DataType.DATE,
                DataType.time(unit.get()),
                DataType.duration(unit.get()),
                DataType.timestamp(unit.get()),
                DataType.timestamp(unit.get(), "Asia/Kolkata"),
                DataType.fixedBinary(dice.pick(List.of(0, 3, 16))),
                DataType.decimal32(9, 2),
                DataType.decimal64(18, 3),
                DataType.decimal(18, 0),
                DataType.decimal(38, 4),
                DataType.decimal256(10, 1),
                DataType.decimal256(76, 5),
                FEW_CATEGORIES);
        return Stream.of(Types.INTEGERS, NAMED, others)
                .<DataType>flatMap(List::stream)
                .toList();
    }

    /// A flat type as it is, or within a dictionary, runs or an extension.
    public static DataType encoded(DataType flat, Dice dice) {
        boolean coded = dice.oneIn(3) && !(flat instanceof DataType.Categories);
        return wrapped(coded ? DataType.dictionary(flat, dice.pick(Types.INTEGERS)) : flat, dice);
    }

    private static DataType wrapped(DataType core, Dice dice) {
        // pyarrow has no place for the metadata of the values of runs, where an enum's categories are.
        boolean runs = dice.oneIn(8) && !(core instanceof DataType.Categories);
        DataType storage = runs ? DataType.runEnds(core, dice.pick(List.of(DataType.INT32, DataType.INT64))) : core;
        return dice.oneIn(8)
                ? DataType.extension("test.thing", dice.pick(List.of("", "{\"é\": 1}")), storage)
                : storage;
    }

    private static DataType flat(Dice dice) {
        if (dice.oneIn(12)) {
            return dice.oneIn(4)
                    ? DataType.enumOf(IntStream.range(0, 300)
                            .mapToObj(i -> "c" + i * 7 % 300)
                            .toList())
                    : FEW_CATEGORIES;
        }
        TimeUnit unit = dice.pick(List.of(TimeUnit.values()));
        DataType values = switch (dice.between(1, 12)) {
            case 1 -> DataType.time(unit);
            case 2 -> DataType.duration(unit);
            case 3 -> DataType.fixedBinary(dice.pick(List.of(0, 1, 3, 12, 16)));
            case 4 -> dice.oneIn(2) ? decimal(DataType::decimal32, 9, dice) : decimal(DataType::decimal64, 18, dice);
            case 5 -> decimal(DataType::decimal256, 76, dice);
            case 6, 7 -> Types.any(dice).decoded();
            default -> dice.pick(NAMED);
        };
        return dice.oneIn(6) ? DataType.dictionary(values, dice.pick(Types.INTEGERS)) : values;
    }

    private static DataType decimal(BiFunction<Integer, Integer, DataType> kind, int most, Dice dice) {
        int precision = dice.oneIn(3) ? most : dice.between(1, most);
        return kind.apply(precision, dice.between(0, precision));
    }

    private static DataType nested(Supplier<DataType> part, Dice dice) {
        return switch (dice.between(1, 10)) {
            case 1 -> DataType.list(part.get());
            case 2 -> DataType.largeList(part.get());
            case 3 -> dice.oneIn(2) ? DataType.listView(part.get()) : DataType.largeListView(part.get());
            case 4, 5 -> DataType.fixedList(part.get(), dice.between(0, 3));
            case 6 -> DataType.struct(fields(part, dice));
            case 7, 8 ->
                DataType.map(
                        Stream.generate(() -> flat(dice))
                                .filter(key -> !key.decoded().equals(DataType.NULL))
                                .findFirst()
                                .orElseThrow(),
                        part.get());
            default -> {
                Schema variants = fields(part, dice);
                yield new DataType.UnionOf(
                        variants,
                        dice.pick(List.of(List.of(0, 1, 2), List.of(127, 0, 5))).subList(0, variants.size()),
                        dice.oneIn(2));
            }
        };
    }

    private static Schema fields(Supplier<DataType> part, Dice dice) {
        List<DataType> types = dice.several(1, 3, part);
        return Schema.of(List.of("x", "y", "z").subList(0, types.size()), types);
    }
}
