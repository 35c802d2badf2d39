package io.broadhead.gpu.table;

import io.broadhead.engine.column.Codebook;
import io.broadhead.gpu.runtime.Buffer;

/// The values that a column's codes stand for. None is null, and they need not be distinct.
public record Dictionary(Buffer entries, Codebook host) {}
