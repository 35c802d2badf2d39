/// Sorting on a device, and the operators that rest on order or on telling rows apart: top-k, unique rows
/// and dictionary encoding.
package io.broadhead.gpu.sort;
