//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"net"
	"net/http"
	"syscall"
)

// An object is one of JSON's, in a command.
type object = map[string]any

// A driver is a session of W3C WebDriver, with a browser on a host.
type driver struct {
	*host
	client http.Client
	url    string
	group  int // the process group of the driver and its browser
}

// drive starts a driver on the host's loopback, and has it start its browser. The environment is theirs alone.
func (h *host) drive(program string, env []string, capabilities object) *driver {
	h.tb.Helper()
	port := 4000 + serial.Add(1)
	cmd := h.command(program, fmt.Sprint("--port=", port))
	cmd.Env = append(cmd.Env, env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(h.tb, cmd.Start())
	d := &driver{host: h, url: fmt.Sprint("http://127.0.0.1:", port), group: cmd.Process.Pid}
	d.client = http.Client{Timeout: patience, Transport: &http.Transport{
		DialContext: func(ctx context.Context, _, to string) (net.Conn, error) { return h.dialFrom(ctx, nil, to) },
	}}
	h.tb.Cleanup(func() {
		_ = syscall.Kill(-d.group, syscall.SIGKILL)
		_ = cmd.Wait()
	})
	eventually(h.tb, func() string {
		return unless(d.try(http.MethodGet, "/status", nil, nil) == nil, program+" does not answer")
	})
	var session struct{ SessionID string }
	check(h.tb, d.try(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &session))
	d.url += "/session/" + session.SessionID
	return d
}

func (d *driver) signal(s syscall.Signal) {
	d.tb.Helper()
	check(d.tb, syscall.Kill(-d.group, s))
}

// try sends a command, and decodes its value into the result, if there is one.
func (d *driver) try(method, path string, command object, result any) error {
	var body bytes.Buffer
	if command != nil {
		check(d.tb, json.NewEncoder(&body).Encode(command))
	}
	request, err := http.NewRequestWithContext(d.tb.Context(), method, d.url+path, &body)
	check(d.tb, err)
	response, err := d.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %.300s", path, answer.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

func (d *driver) post(path string, command object) {
	d.tb.Helper()
	check(d.tb, d.try(http.MethodPost, path, command, nil))
}

// script runs the body of a function in the page, and waits for any promise that it returns.
func (d *driver) script(body string, result any, args ...any) error {
	return d.try(http.MethodPost, "/execute/sync", object{"script": body, "args": append([]any{}, args...)}, result)
}

// touch presses and lets go at a point of the page.
func (d *driver) touch(at image.Point) {
	d.tb.Helper()
	steps := []object{
		{"type": "pointerMove", "x": at.X, "y": at.Y, "duration": 0},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	}
	finger := object{"type": "pointer", "id": "finger", "parameters": object{"pointerType": "touch"}, "actions": steps}
	d.post("/actions", object{"actions": []object{finger}})
}

// The keys that type nothing, as WebDriver spells them.
const (
	backspace = "\uE003"
	enter     = "\uE006"
	escape    = "\uE00C"
)

// press types on a keyboard.
func (d *driver) press(keys string) {
	d.tb.Helper()
	var steps []object
	for _, key := range keys {
		steps = append(steps, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	d.post("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": steps}}})
}

// screenshot returns a PNG of what the page shows.
func (d *driver) screenshot() (picture []byte) {
	d.tb.Helper()
	check(d.tb, d.try(http.MethodGet, "/screenshot", nil, &picture))
	return picture
}

// A tab is a page of a browser. Each has a window of its own, so that all are in sight and awake.
type tab string

func (d *driver) currentTab() (current tab) {
	d.tb.Helper()
	check(d.tb, d.try(http.MethodGet, "/window", nil, &current))
	return current
}

func (d *driver) switchTo(t tab) {
	d.tb.Helper()
	d.post("/window", object{"handle": t})
}

func (d *driver) blankTab() tab {
	d.tb.Helper()
	var opened struct{ Handle tab }
	check(d.tb, d.try(http.MethodPost, "/window/new", object{"type": "window"}, &opened))
	return opened.Handle
}
