package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.group.Shape;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.lazy.step.Window;
import io.broadhead.lazy.step.WindowOp;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/// The statistics that are a [Fold] of their windows.
///
/// @param operands the columns with which the program's `Fold` starts
/// @param settings the rest of it
record Folds(Window.Call call, Fold fold, List<String> operands, List<Argument> settings) implements Statistic {
    private static final Fold EXACT_SUMS = new Fold(Shader.file("window/exact_sums.h"), 24);
    private static final Fold FLOAT_SUMS = new Fold(Shader.file("window/float_sums.h"), 24);
    private static final Fold INTEGER_PRODUCTS = new Fold(Shader.file("window/integer_products.h"), 16);
    private static final Fold FLOAT_PRODUCTS = new Fold(Shader.file("window/float_products.h"), 16);
    private static final Fold EXTREMES = new Fold(Shader.file("window/extremes.h"), 16);
    private static final Fold MOMENTS = new Fold(Shader.file("window/moments.h"), 48);
    private static final Fold COMOMENTS = new Fold(Shader.file("window/comoments.h"), 64);

    private enum Total {
        WRAPPED,
        SIGNED,
        UNSIGNED,
        DECIMAL,
        MEAN
    }

    /// `values` is the type of the samples.
    static Folds of(Window.Call call, WindowOp.Rolling op, DataType values) {
        Aggregation function = op.statistic().function();
        FunctionOptions options = op.statistic().options();
        boolean floats = values instanceof DataType.Floating;
        return switch (function) {
            case SUM, MEAN ->
                floats
                        ? ofSamples(call, FLOAT_SUMS, Argument.flag(function == Aggregation.MEAN))
                        : ofSamples(
                                call,
                                EXACT_SUMS,
                                Argument.word(total(op, call.type()).ordinal()),
                                Argument.real(unit(values)));
            case PRODUCT_CHECKED ->
                floats
                        ? ofSamples(call, FLOAT_PRODUCTS)
                        : ofSamples(call, INTEGER_PRODUCTS, Argument.flag(!op.wraps()));
            case MIN, MAX -> ofSamples(call, EXTREMES, Argument.flag(function == Aggregation.MAX));
            case VARIANCE, STDDEV, SKEW, KURTOSIS -> ofSamples(call, MOMENTS, Shape.of(function, options));
            case COVARIANCE -> comoments(call, false, options.integer("ddof"));
            case CORRELATION -> comoments(call, true, 0);
            default -> throw new IllegalArgumentException("no rolling " + function.symbol());
        };
    }

    private static Folds ofSamples(Window.Call call, Fold fold, Argument... settings) {
        return new Folds(call, fold, List.of(Statistic.samples(call)), List.of(settings));
    }

    private static Folds comoments(Window.Call call, boolean correlates, long spent) {
        return new Folds(
                call, COMOMENTS, call.operands().reversed(), List.of(Argument.flag(correlates), Argument.word(spent)));
    }

    private static Total total(WindowOp.Rolling op, DataType result) {
        return switch (result) {
            case DataType.Floating _ -> Total.MEAN;
            case DataType.Int integer -> op.wraps() ? Total.WRAPPED : integer.signed() ? Total.SIGNED : Total.UNSIGNED;
            default -> Total.DECIMAL;
        };
    }

    private static double unit(DataType values) {
        return values instanceof DataType.Decimal decimal
                ? BigInteger.TEN.pow(decimal.scale()).doubleValue()
                : 1;
    }

    @Override
    public Shader shader() {
        return fold.shader();
    }

    @Override
    public DeviceColumn compute(Arrangement rows, Sampled windows) {
        Argument inputs = Argument.struct(Stream.concat(operands.stream().map(rows::numbers), settings.stream())
                .toList());
        boolean picks = fold.equals(EXTREMES);
        NewColumn results =
                NewColumn.of(rows.work(), picks ? Layout.INT : Layout.of(call.type()), windows.most(), !picks);
        fold.run(rows.work(), inputs, windows, results);
        return picks
                ? rows.picked(call, results.values(), windows.frames().count())
                : results.written(call.type(), List.of());
    }
}
