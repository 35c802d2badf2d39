/// Aggregation on a device.
package io.broadhead.gpu.group;
