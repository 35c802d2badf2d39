/// Fused CPU kernels: terms are lowered to scalar operations, cut into loops and compiled to bytecode.
package io.broadhead.engine.kernel;
