/// What a source tells the planner, and how its statistics rule out rows.
package io.broadhead.lazy.scan;
