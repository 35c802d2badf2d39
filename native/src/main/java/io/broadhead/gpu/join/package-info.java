/// Joins on a device. One input is held and indexed, and the other's rows probe it. An index only proposes
/// [Candidates], and the [Joiner] makes of them what each kind of join gives.
package io.broadhead.gpu.join;
