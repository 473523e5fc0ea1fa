package explain

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/reason"
)

func TestEveryQuestionIsWorkedToItsAnswerInWholeSentences(t *testing.T) {
	broken := regexp.MustCompile(`^\P{L}*$|^\p{Ll}|[^.?]$|<no value>|{{|  | [,.]|\.\.`)
	for _, language := range text.Languages {
		c := text.In(language)
		for _, l := range course.Lessons {
			for n := range 10 * course.Goal {
				q := l.Question(n, course.Seed(n))
				frames := append(Example(c, q), Posed(c, q), Solved(c, q))
				for _, reply := range wrongReplies(q) {
					why, _ := q.Check(reply)
					refuted := Refuted(c, q, reply, *why)
					if frames = append(frames, refuted); !strings.Contains(refuted.Words, string(why.Witness)) {
						t.Fatalf("%s: %q does not name %s", l, refuted.Words, why.Witness)
					}
				}
				if i := slices.IndexFunc(frames, func(f Frame) bool { return broken.MatchString(f.Words) }); i >= 0 {
					t.Fatalf("%s, %s: %q", language, l, frames[i].Words)
				}
				unmarked := func(d board.Digit) bool { return !reason.Noted(Solved(c, q).Fresh, q.Claim(d)) }
				if q.Step.Kind != "" && slices.ContainsFunc(q.Right.Digits, unmarked) {
					t.Fatalf("%s: the working of %+v does not end on its answer", l, q)
				}
			}
		}
	}
}

func wrongReplies(q course.Question) (replies []course.Reply) {
	for _, pick := range q.Choices {
		if pick != q.Right.Pick {
			replies = append(replies, course.Reply{Pick: pick})
		}
	}
	for _, d := range q.Open {
		if !slices.Contains(q.Right.Digits, d) {
			replies = append(replies, q.Right.Toggle(q.Right.Digits[0]).Toggle(d))
		}
	}
	return replies
}
