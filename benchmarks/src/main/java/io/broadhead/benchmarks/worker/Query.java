package io.broadhead.benchmarks.worker;

import java.util.List;

/// The queries. Each worker spells them in its engine's own way.
public enum Query {
    Q1,
    Q6,
    FLIGHTS;

    /// The columns that every engine holds in memory.
    public List<String> tableColumns() {
        return this == FLIGHTS
                ? List.of("origin", "delay", "distance")
                : List.of(
                        "l_returnflag",
                        "l_linestatus",
                        "l_quantity",
                        "l_extendedprice",
                        "l_discount",
                        "l_tax",
                        "l_shipdate");
    }

    /// Whether the query fixes the order of its rows.
    public boolean isOrdered() {
        return this != FLIGHTS;
    }
}
