//go:build !probe

package ui

func startProbe(*window) {}
