package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Table;

/// Work that a worker hands over: some keys, and beside each a row of `values`.
///
/// @param position where its first key first appeared in the input. The others first appeared in order
/// after it, and before those of any later piece
record Piece(long position, Table keys, Table values, Kind kind) {
    enum Kind {
        /// The values are the states of groups: [AggregatePlan#stateTypes].
        STATES,
        /// The values are the operands of consecutive rows: [AggregatePlan#operandSchema].
        ROWS,
        /// There are no values, but the groups exist.
        KEYS
    }
}
