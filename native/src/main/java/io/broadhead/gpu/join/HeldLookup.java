package io.broadhead.gpu.join;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Inputs;
import java.util.List;

/// Reads a join's held side from within generated code, through `join/lookups.h`.
sealed interface HeldLookup extends Inputs.Searched {
    @Override
    default String header() {
        return "join/lookups.h";
    }

    /// The number of the held row whose keys are the arguments, or null.
    record RowWithKeys(KeyIndex source) implements HeldLookup {
        Term of(List<Term> keys) {
            return apply("held_row", keys, DataType.INT32);
        }

        @Override
        public String struct() {
            return "InputIndex";
        }
    }

    /// A held column's value in the row whose number is the argument.
    record ValueInRow(DeviceTable table, String name) implements HeldLookup {
        Term of(Term row) {
            return apply("held_value", List.of(row), table.schema().dtype(name));
        }

        @Override
        public String struct() {
            return "InputColumn";
        }

        @Override
        public DeviceColumn source() {
            return table.column(name);
        }
    }
}
