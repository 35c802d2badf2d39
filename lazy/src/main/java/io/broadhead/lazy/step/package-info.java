/// The typed plan, which the optimizer rewrites and the engine runs.
package io.broadhead.lazy.step;
