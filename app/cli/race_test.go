package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// holdRace runs the command until it ends or is stopped, and returns its address.
func holdRace(t *testing.T, dir string, flags ...string) (url string, lastLine func() string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	out, in := io.Pipe()
	go func() {
		Run(ctx, Env{Stdout: in, Stderr: io.Discard, Loopback: true}, append([]string{"race", "--json", "--lang", "en", "--data-dir", dir, "--listen", "localhost:0"}, flags...))
		_ = in.Close()
	}()
	lines := bufio.NewReader(out)
	line, err := lines.ReadBytes('\n')
	var first urlJSON
	check(t, err, json.Unmarshal(line, &first))
	lastLine = func() string {
		rest, _ := io.ReadAll(lines)
		return string(rest)
	}
	stop = func() { cancel(); lastLine() }
	t.Cleanup(stop)
	return first.URL, lastLine, stop
}

// browse makes a request of the page's, and reads the answer to its end or to a line with some words.
func browse(t *testing.T, client *http.Client, url, action, body, until string) (answer string) {
	t.Helper()
	q, err := http.NewRequestWithContext(t.Context(), map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""], url+action, strings.NewReader(body))
	check(t, err)
	q.Header.Set("Origin", "http://"+q.Host)
	response, err := client.Do(q)
	check(t, err)
	for lines := bufio.NewScanner(response.Body); !strings.Contains(answer, until) && lines.Scan(); {
		answer += lines.Text()
	}
	check(t, response.Body.Close())
	return answer
}

func TestRacePrintsItsAddressAndThenItsResults(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "results.csv")
	flags := []string{"--rounds", "1", "--players", "1", "--format", "positions", "--repeats", "--csv", file}
	url, _, stop := holdRace(t, dir, flags...)
	stop()
	again, lastLine, _ := holdRace(t, dir, flags...)
	if again[len(again)-4:] != url[len(url)-4:] {
		t.Fatalf("%s is taken up as %s", url, again)
	}

	jar, _ := cookiejar.New(nil)
	client := &http.Client{Jar: jar}
	ask := func(action, body string) string { return browse(t, client, again, action, body, "</html>") }
	ask("", "")
	ask("/join", `{"name":"=Аня"}`)
	browse(t, client, again, "/events", "", `"playing"`)
	secret := []byte("0000")
	for row, digit := 1, byte('0'); digit <= '9'+1; row, digit = row+1, digit+1 {
		code := strings.Repeat(string(digit), 4)
		if digit > '9' {
			code = string(secret)
		}
		guess, _ := json.Marshal(struct {
			Round, Row int
			Code       string
		}{1, row, code})
		answer := ask("/guess", string(guess))
		marks := answer[strings.LastIndex(answer, `"marks":"`)+9:][:4]
		for place := range marks {
			if marks[place] == 'E' {
				secret[place] = code[place]
			}
		}
		if marks == "EEEE" {
			break
		}
	}
	var results raceJSON
	check(t, json.Unmarshal([]byte(lastLine()), &results))
	player := results.Rounds[0].Players[0]
	sheet, err := os.ReadFile(file)
	if err != nil || string(results.Rounds[0].Secret) != string(secret) || !player.Guesses[len(player.Guesses)-1].Cracked() || results.Standings[0].Points != 1 || !strings.Contains(string(sheet), "'=Аня") {
		t.Errorf("got %+v and %q, %v", results, sheet, err)
	}
}

func TestRaceOnOtherTermsIsANewOne(t *testing.T) {
	dir := t.TempDir()
	_, _, stop := holdRace(t, dir)
	stop()
	url, _, _ := holdRace(t, dir, "--digits", "5")
	if answer := browse(t, new(http.Client), url, "/state", "", "door"); !strings.Contains(strings.ReplaceAll(answer, "\u00a0", " "), "5 digits · All different · Totals only · 5 rounds of 3 min") {
		t.Error(answer)
	}
}
