package racing

import (
	"bullpen/app/racing"
	"bullpen/app/text"
	"bullpen/app/ui/internal/shell"
	"bullpen/app/ui/internal/views"
	"bullpen/app/ui/kit"
	"bullpen/app/ui/look"
	"bullpen/net/race"
)

func (a *Area) leaveButton() kit.Button {
	return a.link("leave", "race.leave", func() { a.askToLeave("race.leave", func() {}) })
}

func (a *Area) askToLeave(confirm text.ID, then func()) {
	question := shell.Dialog{
		Title: "race.leave_title", Body: a.Says("race.leave_body"), Dismiss: "duel.keep_playing", Confirm: confirm,
	}
	a.Warn(question, func() {
		a.putAway()
		a.InTurn(then)
	})
}

// waiting is a player's page while there is nothing to guess.
func (a *Area) waiting(e *racing.Entered) kit.View {
	round, foot := e.Round(), a.leaveButton()
	if e.Ended() || e.Phase == "" {
		foot = kit.Button{ID: "back", Words: a.T.T("review.back"), Press: a.putAway}
	}
	b := a.board(e)
	b.Full = true
	var reveal kit.View
	if round.Secret != "" {
		secret := views.Secret(a.Shell, "solo.secret", round.Secret)
		reveal = kit.Card(12, kit.Column(6, secret, kit.When(round.Number > 0, a.verdict(round.Broken))))
	}
	told := !e.Phase.InRound() && !e.Terms.BeforePodium(e.Phase, e.Number)
	leaders := kit.When(told, views.Leaders(a.Shell, placed(e.Standings), e.Name))
	cards := kit.Column(a.Pick(10, 6), reveal, a.adviceCard(e), leaders)
	side := kit.Column(a.Pick(10, 6), kit.Grow(kit.Scroll{ID: "side", Child: cards}), kit.Align(1, 0, foot))
	return kit.Column(a.Pick(12, 6), a.seatHead(e), a.news(e), kit.Grow(kit.Row(a.Pick(20, 14),
		kit.Grow(kit.Layers(kit.When(len(round.Rows) > 0, b.View()))),
		kit.Sized(a.Pick(320, 270), 0, side),
	)))
}

// news is the card that tells a waiting player how the race is going.
func (a *Area) news(e *racing.Entered) kit.View {
	round := e.Round()
	card := views.News{CutOff: !e.Present && !e.Ended() && e.Phase != ""}
	mine := race.StandingOf(e.Name, e.Standings)
	card.Headline, card.Detail = a.T.RaceNews(e.Terms, e.Phase, round.Round, mine, e.Players)
	switch {
	case e.Refusal != "":
		card.Headline, card.Detail = a.T.Refusal(e.Refusal), ""
	case e.Countdown > 0:
		card.Headline, card.Detail, card.Fill = a.T.T("race.get_ready"), a.T.Aim(e.Terms.Rules), look.Active
	case e.Phase == "":
		card.Headline, card.Detail = a.T.T("banner.joining", text.With{"Name": a.T.Short(e.Organiser.Name, 16)}), ""
	case round.Rows.Cracked():
		card.Fill = look.Won
	}
	var review kit.View
	if results := e.Record(); round.Secret != "" && len(round.Rows) > 0 && round.Number > 0 {
		played := results.Race.Rounds[len(results.Race.Rounds)-1]
		open := func() { a.Review(results.RaceRound(played, played.Lines[0])) }
		review = kit.Align(1, 0.5, kit.Button{ID: "review", Words: a.T.T("review.open"), Press: open})
	} else if e.Phase.InRound() && !e.Ended() {
		review = kit.Align(1, 0.5, kit.Button{ID: "puzzle", Words: a.T.T("phone.puzzle_offer"), Press: func() {
			a.Puzzle(e.Terms.Rules)
			a.puzzling = true
		}})
	}
	if e.Real != "" && !e.Ended() {
		card.ShownAs = e.Name
	}
	return card.View(a.Shell, review)
}

// verdict says whether the organiser's seal and answers held.
func (a *Area) verdict(broken bool) kit.View {
	icon, words := look.IconCheck, kit.Note(a.T.T("race.verified")).In(look.Bull)
	if broken {
		icon, words = look.IconWarning, kit.Note(a.T.T("race.broken")).In(look.Danger)
	}
	return kit.Row(6, kit.Icon(icon, words.Color, 16), kit.Grow(words))
}
