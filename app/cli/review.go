package cli

import (
	"context"
	"fmt"
	"slices"

	"bullpen/app/text"
	"bullpen/board"
	"bullpen/board/reason"
	"bullpen/board/solver"
)

type reviewOptions struct {
	rules  rulesOptions
	secret string
}

func reviewCommand(con *console) command {
	o := &reviewOptions{rules: classicRules()}
	secret := flag{name: "secret", about: "flag.secret", value: anyText(&o.secret, "usage.secret", "cli.wants_code")}
	return command{
		name:     "review",
		summary:  "command.review",
		details:  "command.review_details",
		operands: operands{usage: "usage.review", least: 1, most: unlimited},
		flags:    o.rules.flags(secret),
		examples: []string{"bullpen review --secret 4271 1234 5689 4271"},
		run:      stoppable(con, 0, func(ctx context.Context, args []string) error { return o.run(ctx, con, args) }),
	}
}

// A gradedRow is all that a review says of one row.
type gradedRow struct {
	solver.Grade
	before   []board.Row
	steps    []reason.Step
	afterWin bool
}

func (o *reviewOptions) run(ctx context.Context, con *console, args []string) error {
	t := con.texts()
	if o.secret == "" {
		return misuse(t.T("cli.needs_secret"))
	}
	secret, err := readCode(t, o.rules, o.secret)
	if err != nil {
		return err
	}
	game, err := readGame(t, o.rules, args)
	if err != nil {
		return err
	}
	rows, err := game.rowsAgainst(secret)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return tooFew(t, "review")
	}
	return printReview(ctx, con, game.rules.Rules, secret, rows)
}

func printReview(ctx context.Context, con *console, rules board.Rules, secret board.Code, rows []board.Row) error {
	t := con.texts()
	grades, err := solver.Review(ctx, rules, rows, func(int) {})
	if err != nil {
		return err
	}
	verdict, steps := solver.Judge(rules, grades), reason.Game(rules, rows)
	review := reviewJSON{
		Skill:    verdict.Skill,
		Luck:     verdict.Luck,
		Solver:   solver.Solve(rules, secret, rows[0].Guess),
		Mattered: verdict.Row + 1,
	}
	lines := []string{
		skillAndLuck(t, verdict.Skill, verdict.Luck),
		t.Par(review.Solver),
		t.Turn(verdict.Turn, verdict.Row, rows[verdict.Row].Guess).Words,
		"",
	}
	for i, grade := range grades {
		row := gradedRow{Grade: grade, before: rows[:i], steps: steps[i]}
		row.afterWin = slices.ContainsFunc(rows[:i], board.Row.Cracked)
		review.Rows = append(review.Rows, newGradeJSON(t, row))
		lines = append(lines, row.lines(t, i+1)...)
	}
	if !board.Tried(rows, secret) {
		lines = append(lines, "", t.T("cli.unsolved"))
	}
	return printEither(con, review, lines...)
}

func skillAndLuck(t *text.Catalog, skill, luck int) string {
	return fmt.Sprintf("%s %d, %s %d", t.T("review.skill"), skill, t.T("review.luck"), luck)
}

// lines returns the row with its number and marks, and under it the coach's remarks.
func (g gradedRow) lines(t *text.Catalog, number int) []string {
	const indent = "    "
	heading := fmt.Sprintf("%2d. %s  %s", number, g.Guess, g.Answer)
	if g.afterWin {
		return []string{heading, indent + t.T("coach.after_win")}
	}
	heading += fmt.Sprintf("  %s > %s  %s", t.Number(g.Before), t.Number(g.After), skillAndLuck(t, g.Skill, g.Luck))
	lines := []string{heading}
	for _, remark := range g.remarks(t) {
		if remark.Within {
			remark.Words = "  " + remark.Words
		}
		lines = append(lines, indent+remark.Words)
	}
	return lines
}

func (g gradedRow) remarks(t *text.Catalog) []text.Remark {
	remarks := t.Judgement(g.before, g.Grade)
	if g.Better() {
		remarks = append(remarks,
			text.Remark{Words: t.Outlook(g.Best.Guess, g.BestOutlook), Within: true},
			text.Remark{Words: t.Outlook(g.Guess, g.Outlook), Within: true},
		)
	}
	remarks = append(remarks, t.Steps(g.steps)...)
	if g.Remaining != nil {
		remarks = append(remarks, text.Remark{Words: t.Remaining(g.Remaining)})
	}
	return remarks
}
