/// What the choice between the CPU and a GPU rests on: a table of costs, and the kinds of work that an operation does.
package io.broadhead.engine.route;
