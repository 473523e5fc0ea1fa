// Package e2e plays the built program: real processes and real windows, on
// private networks. Its tests need the tag e2e, and make e2e runs them.
// Those against the release also need the tag compat, and make compat runs them.
package e2e
