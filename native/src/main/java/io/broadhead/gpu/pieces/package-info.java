/// Runs a fragment whose input is larger than the device, a piece of that input at a time.
package io.broadhead.gpu.pieces;
