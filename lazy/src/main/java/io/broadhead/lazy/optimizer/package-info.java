/// The optimizer, one rule to a file. A rule may remove an error by skipping work, and never adds one.
package io.broadhead.lazy.optimizer;
