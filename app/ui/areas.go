package ui

import (
	"bullpen/app/play"
	"bullpen/app/progress"
	"bullpen/app/ui/internal/banner"
	"bullpen/app/ui/internal/computer"
	"bullpen/app/ui/internal/history"
	"bullpen/app/ui/internal/invite"
	"bullpen/app/ui/internal/lesson"
	"bullpen/app/ui/internal/lobby"
	"bullpen/app/ui/internal/phones"
	"bullpen/app/ui/internal/racing"
	"bullpen/app/ui/internal/settings"
	"bullpen/app/ui/internal/solo"
	"bullpen/app/ui/internal/today"
	"bullpen/app/ui/internal/tournaments"
	"bullpen/app/ui/internal/train"
	"bullpen/app/ui/internal/views"
	"bullpen/board"
	"bullpen/board/course"
	"bullpen/board/match"
)

// addAreas hands each area the services that it uses, and its ways to the others.
func (w *window) addAreas(launch play.Launch) {
	sh, player, games := w.Shell, w.player, launch.Solo
	games.Remember = sh.Set
	entrance := &views.Entrance{Shell: sh, Now: &w.now, ShowAddress: player.Serving.ShowAddress, Refresh: w.refresh}
	w.phones = &phones.Area{
		Shell:    sh,
		Port:     player,
		Guests:   player.Guests,
		Admit:    player.Hub.Admit,
		Entrance: entrance,
		Terms:    func() match.Terms { return w.lobby.Terms() },
		Now:      &w.now,
		Refresh:  w.refresh,
	}
	events := views.EventArea{
		Shell:    sh,
		Now:      &w.now,
		Refresh:  w.refresh,
		Entrance: entrance,
		Review:   w.review,
		Connect:  func() { w.lobby.Connect() },
		Tabs:     w.eventTabs,
	}
	w.racing = racing.New(events, player.Racing, racing.Ways{
		ToPhones: w.phones.Open,
		Puzzle:   func(rules board.Rules) { w.solo.NewPuzzle(rules) },
		Register: w.profile,
	})
	w.tournaments = tournaments.New(events, tournaments.Ways{
		Opener: player, Organiser: player.Tournaments, Seat: player.Entrant, Records: w.profile,
	})
	w.invite = &invite.Area{Shell: sh, Service: player.Inviting, Now: &w.now, Refresh: w.refresh}
	w.computer = &computer.Area{Shell: sh, Now: &w.now, Begin: w.playComputer}
	w.lessons = &lesson.Area{
		Shell: sh, Save: w.profile.Set, Random: games.Random, Play: func() { w.solo.NewPractice(course.Rules) },
	}
	w.lobby = lobby.New(sh, &w.now, w.refresh, lobby.Ways{
		Hub:             player.Hub,
		Player:          player,
		Ladder:          player.Ladder,
		PlayComputer:    w.computer.Ask,
		Watch:           w.watchDuel,
		Toggles:         w.toggles(),
		Learn:           w.lessons.Open,
		PlayPhone:       w.phones.Play,
		RemoveGuest:     w.phones.AskToRemove,
		EnterRace:       w.racing.Join,
		EnterTournament: w.tournaments.Join,
		HotSeat:         w.openHotSeat,
		Solo:            games,
	})
	w.banner = &banner.Banner{
		Shell:        sh,
		Room:         player.Hub,
		Blocker:      player,
		RemoveGuest:  w.phones.AskToRemove,
		HangUp:       player.Inviting.HangUp,
		Now:          &w.now,
		Refresh:      w.refresh,
		StopMeeting:  w.lobby.StopMeeting,
		AtLobby:      w.atLobby,
		ToLobby:      w.openLobby,
		AtRace:       w.racing.Showing,
		AtTournament: w.tournaments.Showing,
		Answer:       w.tournaments.Answer,
		AtInvitation: w.invite.Showing,
		ToInvitation: w.invite.ShowMine,
	}
	w.history = &history.Area{
		Shell: sh, Records: w.profile, Today: games.Today, OpenGame: w.openGame, Teacher: w.lessons.OpenExample,
	}
	w.solo = &solo.Area{
		Shell:      sh,
		Solo:       games,
		Review:     w.review,
		Ended:      w.introduce,
		Teacher:    w.lessons.OpenExample,
		Terms:      w.lobby.EditTerms(),
		Invite:     w.inviteFriend,
		Statistics: func() { w.history.OpenStatistics(history.Dailies) },
	}
	coach := &progress.Coach{Records: w.profile}
	w.today = &today.Area{
		Shell: sh, Games: games, Tables: w.solo, Now: &w.now, Coach: coach, Lessons: w.lessons,
		Review: w.review, Connect: player.Hub.Connect, Toggles: w.toggles(),
	}
	w.train = &train.Area{
		Shell: sh, Records: w.profile, Tables: w.solo, Computer: w.computer, Coach: coach, Lessons: w.lessons,
	}
	w.settings = &settings.Screen{
		Shell:    sh,
		Version:  launch.Version,
		Folder:   w.profile.Dir(),
		Now:      &w.now,
		Today:    games.Today,
		AskName:  w.lobby.AskName,
		Toggles:  w.toggles(),
		Player:   player,
		Ladder:   player.Ladder,
		Export:   w.profile.Export,
		Backup:   w.profile.Backup,
		Restored: w.restored,
	}
}
