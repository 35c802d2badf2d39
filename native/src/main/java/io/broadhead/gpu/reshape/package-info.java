/// Operators that only move or number rows.
package io.broadhead.gpu.reshape;
