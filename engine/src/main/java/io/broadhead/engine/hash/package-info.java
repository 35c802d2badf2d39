/// Hashing of keys, and the table that numbers distinct ones.
package io.broadhead.engine.hash;
