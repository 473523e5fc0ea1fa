package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/libp2p/go-libp2p/core/crypto"

	"bullpen/net/duel"
)

const relayKeyName = "relay.key"

// ErrRelayKey refuses a key's file that has been changed. A new key would void every copy of the relay's name.
var ErrRelayKey = errors.New("not a relay's key")

// RelayKey returns the key of the relay that runs from a folder, and makes it the first
// time. It is no player's, and needs no profile.
func RelayKey(dir string) (crypto.PrivKey, error) {
	path := filepath.Join(dir, relayKeyName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		s := newSeed()
		return s.key(), errors.Join(os.MkdirAll(dir, 0o700), WriteFile(path, func(w io.Writer) error {
			_, err := fmt.Fprintln(w, duel.Hash(s))
			return err
		}))
	}
	if err != nil {
		return nil, err
	}
	var s duel.Hash
	if s.UnmarshalText(bytes.TrimSpace(text)) != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrRelayKey}
	}
	return seed(s).key(), nil
}
