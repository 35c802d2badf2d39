package io.broadhead.benchmarks.data;

/// The type of TPC-H's prices and quantities.
public enum Money {
    /// decimal(15, 2), as the standard has it.
    DECIMAL,
    FLOAT64
}
