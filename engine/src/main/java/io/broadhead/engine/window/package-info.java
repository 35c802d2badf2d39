/// Window functions. Rows are put in sequence, cut into pieces for the threads, and each piece is run
/// through a kernel whose results go back to the rows' own places.
package io.broadhead.engine.window;
