package io.broadhead.property.device;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Broadhead;
import java.util.List;

/// Two tables whose columns `c0`, `c1` and so on share their values, and whose column `k` tells all rows apart.
record JoinInputs(LazyFrame left, LazyFrame right) {
    static final List<Join> KINDS =
            List.of(Join.inner(), Join.left(), Join.right(), Join.full(), Join.semi(), Join.anti());

    /// Either side may be the larger, and so the one that probes.
    private static final List<Integer> SIZES = List.of(0, 1, 7, 33, 33, 90, 90);

    /// On some sides no `c0` repeats, and of some only the device knows the length.
    static JoinInputs draw(List<DataType> types, Dice dice) {
        int left = dice.pick(SIZES);
        int right = dice.pick(SIZES);
        DataFrame both = Loads.of(types, left + right, dice);
        return new JoinInputs(
                side(both.slice(0, left), left + right, dice), side(both.slice(left, right), left + right, dice));
    }

    private static LazyFrame side(DataFrame rows, int limit, Dice dice) {
        DataFrame kept = dice.oneIn(3) ? rows.lazy().unique("c0").collect(Broadhead.CPU) : rows;
        return dice.oneIn(3) ? Loads.some(kept, dice.oneIn(8) ? 0 : limit / 2) : kept.lazy();
    }

    /// Which rows the join pairs, or keeps.
    LazyFrame pairs(Join join) {
        LazyFrame joined = left.join(right, join);
        return joined.schema().contains("k_right") ? joined.select("k", "k_right") : joined.select("k");
    }
}
