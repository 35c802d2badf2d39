/// A GPU beside the CPU. It needs neither peer, so it runs wherever the library does.
package io.broadhead.benchmarks.gpu;
