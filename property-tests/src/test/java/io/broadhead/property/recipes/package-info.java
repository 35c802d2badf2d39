/// How to draw meaningful calls of each family of functions.
package io.broadhead.property.recipes;
