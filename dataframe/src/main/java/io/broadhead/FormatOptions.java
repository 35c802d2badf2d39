package io.broadhead;

import io.broadhead.io.format.Format;

/// The options of one file format. Given to a scan or a write, they also choose that format, whatever a file is called.
public abstract sealed class FormatOptions permits CsvOptions, ParquetOptions, ParquetWriteOptions {
    FormatOptions() {}

    abstract Format format();
}
