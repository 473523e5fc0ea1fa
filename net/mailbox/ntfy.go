package mailbox

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"syscall"
	"time"

	"golang.org/x/time/rate"
)

// The troubles of a mailbox.
var (
	ErrDown    = errors.New("the mailbox does not answer")
	ErrRefused = errors.New("the server is not an open ntfy server")
	ErrBusy    = errors.New("the mailbox asks for fewer requests")
	ErrSpent   = errors.New("the mailbox's allowance for today is used up")
)

// troubleOf returns the one of those that a failed request stands for.
func troubleOf(err error) error {
	for _, kind := range []error{nil, ErrRefused, ErrBusy, ErrSpent} {
		if errors.Is(err, kind) {
			return kind
		}
	}
	return ErrDown
}

// A dialer opens the connections to a server.
type dialer func(ctx context.Context, network, address string) (net.Conn, error)

// dialerFor returns one whose probes find a dead connection within seconds, at no cost in messages.
func dialerFor(loopback bool) dialer {
	probes := net.KeepAliveConfig{Enable: true, Idle: 10 * time.Second, Interval: 2 * time.Second, Count: 3}
	return (&net.Dialer{KeepAliveConfig: probes, Control: guard(loopback)}).DialContext
}

// guard keeps a name from leading to a group, or to a link-local address, where a cloud's machine has its secrets.
func guard(loopback bool) func(network, address string, _ syscall.RawConn) error {
	return func(_, address string, _ syscall.RawConn) error {
		at, _ := netip.ParseAddrPort(address) // the zero address is of neither kind
		if at.Addr().IsLoopback() || !loopback && at.Addr().IsGlobalUnicast() {
			return nil
		}
		return ErrRefused
	}
}

// An ntfy is one topic on a server. It calls three paths, follows no redirect, and keeps to the request limit.
type ntfy struct {
	server Server
	topic  string
	client *http.Client
	limit  *rate.Limiter
}

func newNtfy(server Server, topic string, dial dialer) *ntfy {
	transport := &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		DialContext:            dial,
		TLSHandshakeTimeout:    requestTimeout,
		ResponseHeaderTimeout:  requestTimeout,
		MaxResponseHeaderBytes: 64 << 10,
	}
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &ntfy{
		server: server,
		topic:  topic,
		client: &http.Client{Transport: transport, CheckRedirect: stay},
		limit:  rate.NewLimiter(rate.Every(requestEvery), requestBurst),
	}
}

// maxAnswer is far above any answer of ntfy's, and any line of its stream.
const maxAnswer = 64 << 10

// call returns the body of an answer that is good. The caller has waited for the limit.
func (n *ntfy) call(ctx context.Context, method, path, body string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, string(n.server)+path, strings.NewReader(body))
	if err != nil {
		return nil, ErrRefused
	}
	request.Header.Set("User-Agent", "bullpen")
	request.Header.Set("Firebase", "no")
	answer, err := n.client.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err) // without the URL, since a topic's name is its password
	}
	if answer.StatusCode == http.StatusOK {
		return answer.Body, nil
	}
	const dailyQuota = 42908
	var fault struct{ Code int }
	_ = decode(answer.Body, &fault) // a proxy's page has no code
	switch status := answer.StatusCode; {
	case fault.Code == dailyQuota:
		return nil, ErrSpent
	case status == http.StatusTooManyRequests:
		return nil, ErrBusy
	case status >= http.StatusInternalServerError:
		return nil, fmt.Errorf("%w: status %d", ErrDown, status)
	default:
		return nil, fmt.Errorf("%w: status %d", ErrRefused, status)
	}
}

// decode reads an answer to its end, so that its connection serves again.
func decode[T any](body io.ReadCloser, into *T) error {
	defer body.Close() //nolint:errcheck // it is only read
	text, err := io.ReadAll(io.LimitReader(body, maxAnswer))
	if err == nil && json.Unmarshal(text, into) != nil {
		return ErrRefused
	}
	return err
}

// An event is a line of a subscription, or the answer to a message.
type event struct {
	Time    int64 // by the server's clock, in seconds
	Event   string
	Message string
}

// publish sends the text that write returns once the limit allows, and so as late as it can be written.
func (n *ntfy) publish(ctx context.Context, write func() (text string, wanted bool)) error {
	if err := n.limit.Wait(ctx); err != nil {
		return err
	}
	text, wanted := write()
	if !wanted {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := n.call(ctx, http.MethodPost, "/"+n.topic, text)
	if err != nil {
		return err
	}
	return decode(body, new(event))
}

// allowance asks how many messages are left. ntfy counts that request toward no limit.
func (n *ntfy) allowance(ctx context.Context) Allowance {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var account struct {
		Stats struct {
			Left *uint64 `json:"messages_remaining"`
		}
	}
	body, err := n.call(ctx, http.MethodGet, "/v1/account", "")
	if err != nil || decode(body, &account) != nil || account.Stats.Left == nil {
		return Unknown
	}
	return Allowance(min(*account.Stats.Left, uint64(Unknown)))
}

// subscribe hands on the topic's events until that fails: those since a time, or with 0 only new ones.
func (n *ntfy) subscribe(ctx context.Context, since int64, take func(event)) error {
	if err := n.limit.Wait(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	silence := time.AfterFunc(requestTimeout, cancel)
	defer silence.Stop()
	path := "/" + n.topic + "/json"
	if since > 0 {
		path += fmt.Sprint("?since=", since)
	}
	body, err := n.call(ctx, http.MethodGet, path, "")
	if err != nil {
		return err
	}
	defer body.Close() //nolint:errcheck // it is only read
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxAnswer)
	for lines.Scan() && lines.Err() == nil { // a line that an error has cut short says nothing of the server
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil || e.Event == "" {
			return ErrRefused
		}
		silence.Reset(streamTimeout)
		take(e)
	}
	return errors.Join(ErrDown, lines.Err())
}
