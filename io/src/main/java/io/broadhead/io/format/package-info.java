/// What a file format provides: a source for one file, and a writer that takes a table piece by piece.
package io.broadhead.io.format;
