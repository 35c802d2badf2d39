/// Reads and writes CSV.
///
/// [io.broadhead.io.csv.CsvSource] finds a text's layout and guesses its types from a sample. A scan then indexes the
/// fields of each block, and converts a column only when, and only where, a query asks for it.
package io.broadhead.io.csv;
