package cli

import (
	"context"
	"errors"
	"net/netip"
	"slices"

	"bullpen/app/explain"
	"bullpen/app/guests"
	"bullpen/app/hub"
	"bullpen/app/play"
	"bullpen/app/watching"
)

type phonesOptions struct {
	terms  termsOptions
	listen netip.AddrPort
}

func phonesCommand(con *console, launcher *launcher) command {
	o := &phonesOptions{terms: standardTerms()}
	return command{
		name:     "phones",
		summary:  "command.phones",
		details:  "command.phones_details",
		flags:    slices.Concat(o.terms.flags(), []flag{listenFlag(&o.listen)}),
		examples: []string{"bullpen phones --clock 3m", "bullpen phones --json > duels.json"},
		run:      func(ctx context.Context, _ []string) error { return o.run(ctx, con, launcher) },
	}
}

func (o *phonesOptions) run(ctx context.Context, con *console, launcher *launcher) error {
	terms, err := o.terms.checked(con.texts())
	if err != nil {
		return err
	}
	serving, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	return launcher.run(plan{role: play.AsOnlooker}, func(launch play.Launch) error {
		player := launch.Player
		announced := make(chan struct{}) // a duel that is taken up may end before the address is out
		player.Guests.Subscribe(func(e guests.Ending) {
			<-announced
			if err := printEnding(con, e); err != nil {
				fail(err)
			}
		})
		err := player.OpenPhones(terms, o.listen)
		if err == nil {
			err = announcePort(ctx, con, player, o.listen)
		}
		close(announced)
		if err == nil {
			con.say("cli.phones_runs")
			awaitStop(serving, con, player)
			err = context.Cause(serving)
		}
		player.ForgetIdlePort()
		if errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx)) {
			return nil // a stop is how it ends
		}
		return err
	})
}

func printEnding(con *console, e guests.Ending) error {
	return watchReporter(con).Ended(watching.Watched{View: e.View, Receipt: e.Receipt, Names: e.Names})
}

// awaitStop returns when the context ends. It tells of the first save that fails meanwhile.
func awaitStop(ctx context.Context, con *console, player *play.Player) {
	troubled := func(s guests.Snapshot) bool { return s.Trouble != nil }
	if s, err := hub.Await(ctx, player.Hub, player.Guests.Snapshot, troubled); err == nil {
		con.tell(explain.Error(con.texts(), s.Trouble) + " " + con.texts().T("cli.phones_wait"))
	}
	<-ctx.Done()
}
