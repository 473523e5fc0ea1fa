// Package desktop does what one system needs for the program to behave there as it
// does on Linux, where the menu entry and the shell see to both.
package desktop
