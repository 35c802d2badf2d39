/// The parity suite: a GPU gives what the CPU gives. It runs on emulated Metal, or with `-Dbroadhead.gpu=real` on the
/// machine's own Metal or CUDA device.
package io.broadhead.property.device;
