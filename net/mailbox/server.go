package mailbox

import (
	"errors"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

// A Server is where an ntfy server is: a scheme, a host and perhaps a port, with no path. The zero Server is none.
type Server string

// Public is the server that anyone may use.
const Public Server = "https://ntfy.sh"

// PublicTerms is where its terms are.
const PublicTerms = "https://docs.ntfy.sh/terms/"

// ErrServerName says that a text is not the address of a server.
var ErrServerName = errors.New("not the address of an ntfy server")

// A host is in ASCII, so that the name which a guest is shown cannot pass for another.
var serverName = regexp.MustCompile(
	`^(https?://)?((?:[a-z0-9-]+\.)*[a-z0-9-]+|\[[0-9a-f:.]+\])(:[1-9]\d{0,4})?/*$`)

// ParseServer reads an address as a player types it. With no scheme it is https.
func ParseServer(text string) (Server, error) {
	const longest = 100
	parts := serverName.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil || len(parts[2]) > longest {
		return "", ErrServerName
	}
	scheme, host, port := parts[1], parts[2], parts[3]
	if _, err := strconv.ParseUint(strings.TrimPrefix(port, ":"), 10, 16); port != "" && err != nil {
		return "", ErrServerName
	}
	if scheme == "" {
		scheme = "https://"
	}
	if _, err := url.Parse(scheme + host + port); err != nil { // what is in brackets may be no IPv6 address
		return "", ErrServerName
	}
	return Server(scheme + host + port), nil
}

// Name returns the server as a player is shown it.
func (s Server) Name() string { return strings.TrimPrefix(string(s), "https://") }
