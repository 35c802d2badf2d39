/// A query as it was written: the tree that plan JSON stores, and its type checking into steps.
package io.broadhead.lazy.plan;
