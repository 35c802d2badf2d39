/// Columns and tables on a device, and their way there and back.
package io.broadhead.gpu.table;
