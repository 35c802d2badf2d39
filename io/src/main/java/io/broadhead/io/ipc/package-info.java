/// Arrow IPC: a schema, dictionaries and record batches, as a stream or as a file with an index at its end.
@NullMarked
package io.broadhead.io.ipc;

import org.jspecify.annotations.NullMarked;
