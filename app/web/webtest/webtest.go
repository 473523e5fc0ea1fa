// Package webtest makes the page's requests, for tests that need no browser.
package webtest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"sync/atomic"
	"time"

	"bullpen/app/web"
)

// A Failure is an answer with any status but 200.
type Failure struct {
	Status int
	Words  string
}

func (f Failure) Error() string { return fmt.Sprint(f.Status, " ", f.Words) }

// A Phone has cookies of its own. Its requests may overlap, once it has loaded the page.
type Phone struct {
	Client http.Client
	api    string
	last   atomic.Pointer[web.State]
}

// NewPhone returns one that has seen no page.
func NewPhone(transport *http.Transport) *Phone {
	jar, _ := cookiejar.New(nil) // it never fails
	return &Phone{Client: http.Client{Jar: jar, Transport: transport}}
}

var passInPage = regexp.MustCompile(`data-pass="(\w+)"`)

// Load opens the page at an address.
func (p *Phone) Load(ctx context.Context, address string) error {
	page, err := p.Ask(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	at, err := url.Parse(address)
	if err != nil {
		return err
	}
	pass := passInPage.FindSubmatch(page)
	if pass == nil {
		return errors.New("the page has no pass")
	}
	p.api = fmt.Sprintf("http://%s/api/%s/", at.Host, pass[1])
	return nil
}

// Ask makes one request, and returns the body of its answer.
func (p *Phone) Ask(ctx context.Context, method, address string, body []byte) ([]byte, error) {
	q, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	q.Header.Set("Origin", "http://"+q.Host)
	response, err := p.Client.Do(q)
	if err != nil {
		return nil, err
	}
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = Failure{Status: response.StatusCode, Words: string(bytes.TrimSpace(answer))}
	}
	return answer, errors.Join(err, response.Body.Close())
}

func (p *Phone) stateFrom(ctx context.Context, method, path string, body []byte) (s web.State, err error) {
	answer, err := p.Ask(ctx, method, p.api+path, body)
	if err == nil {
		err = json.Unmarshal(answer, &s)
		p.last.Store(new(s))
	}
	return s, err
}

// Poll returns the state once its version is another, or after a while.
func (p *Phone) Poll(ctx context.Context, after string) (web.State, error) {
	s, err := p.stateFrom(ctx, http.MethodGet, "state?after="+after, nil)
	if failure, _ := errors.AsType[Failure](err); failure.Status == http.StatusNoContent {
		return *p.last.Load(), nil
	}
	return s, err
}

// Await polls until the state satisfies a condition, for a minute at the most.
func (p *Phone) Await(ctx context.Context, done func(web.State) bool) (s web.State, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for {
		next, err := p.Poll(ctx, s.Version)
		if err != nil {
			return s, fmt.Errorf("still %+v: %w", s, err)
		}
		if s = next; done(s) {
			return s, nil
		}
	}
}

// Move makes one, and returns the state after it.
func (p *Phone) Move(ctx context.Context, m web.Move) (web.State, error) {
	body, err := json.Marshal(m)
	if err != nil {
		return web.State{}, err
	}
	return p.stateFrom(ctx, http.MethodPost, "move", body)
}
