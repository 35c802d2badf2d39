/// The loops that the Vector API speeds up, each with a scalar twin.
package io.broadhead.engine.simd;
